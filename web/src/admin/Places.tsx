import { LocateFixed, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link, useNavigate } from "react-router";
import { CreatePlaceDocument, NearbyDocument, type PlaceFragment, PlacesDocument, UpdatePlaceDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { locate } from "../local/locate";
import { placeLine } from "../local/placeLine";
import { Button } from "../ui/Button";
import { closeDialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Opener } from "../ui/menu";
import { useForm } from "../ui/useForm";

export function Places(): ReactNode {
  const [name, setName] = useState("");
  const result = useData(PlacesDocument, { name: name.trim() || null });
  return (
    <>
      <Opener className="primary" icon={Plus} label={t("New place")}>
        <PlaceForm />
      </Opener>
      <Field label={t("Find by name")} type="search" maxLength={100} value={name} onValue={setName} />
      <List result={result} of={result.data?.places} empty={t("No places here.")}>
        {(place) => (
          <Link className="lines" to={`/admin/place/${place.id}`}>
            <b className="clip">{place.name}</b>
            <span className="muted clip">{placeLine(place)}</span>
          </Link>
        )}
      </List>
    </>
  );
}

/** Without a place, it makes one. */
export function PlaceForm({ place }: { place?: PlaceFragment }): ReactNode {
  const { name = "", category = "", address = "", latitude = "", longitude = "" } = place ?? {};
  const form = useForm({ name, category, address, latitude: String(latitude), longitude: String(longitude) }, `place.${place?.id ?? ""}`);
  const navigate = useNavigate();

  async function submit(values: typeof form.values, idempotencyKey: string): Promise<void> {
    const input = { ...values, latitude: Number(values.latitude), longitude: Number(values.longitude) };
    if (place)
      return mutate(UpdatePlaceDocument, { input: { id: place.id, ...input } }, [NearbyDocument]).then(() => closeDialog(t("Saved.")));
    const made = await mutate(CreatePlaceDocument, { input: { ...input, idempotencyKey } }, [NearbyDocument]);
    navigate(`/admin/place/${made.place?.id}`);
  }
  async function fillPosition(): Promise<void> {
    const here = await locate();
    form.set(() => ({ latitude: String(here.latitude), longitude: String(here.longitude) }));
  }
  const tools = (
    <Button className="quiet" action={fillPosition}>
      <LocateFixed /> {t("Use my location")}
    </Button>
  );
  return (
    <Form of={form} className="stack" submit={submit} label={t("Save")} tools={tools}>
      <Field label={t("Its name")} {...form.bind("name")} required />
      <Field label={t("Category")} {...form.bind("category")} required />
      <Field label={t("Address")} {...form.bind("address")} />
      <div className="pair">
        <Field label={t("Latitude")} {...form.bind("latitude")} type="number" step="any" required />
        <Field label={t("Longitude")} {...form.bind("longitude")} type="number" step="any" required />
      </div>
    </Form>
  );
}
