import { Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate, useParams } from "react-router";
import { cache } from "../api/cache";
import { DeletePlaceDocument, ManagedPlaceDocument, SetPlaceStaffDocument, type StaffedFragment } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { PeoplePicker, type Picked } from "../people/PeoplePicker";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { t } from "../ui/language";
import { Opener } from "../ui/menu";
import { announce } from "../ui/notices";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { useForm } from "../ui/useForm";
import { PlaceForm } from "./Places";
import { Vouchers } from "./Vouchers";

export function ManagePlace(): ReactNode {
  const { id = "" } = useParams();
  const result = useData(ManagedPlaceDocument, { id });
  const navigate = useNavigate();
  const place = result.data?.place;
  if (!place) return <Pending result={result} />;

  async function remove(): Promise<void> {
    await mutate(DeletePlaceDocument, { id });
    navigate("/admin", { replace: true });
    cache.evict({ id: `Place:${id}` });
  }
  return (
    <Screen key={id} title={place.name}>
      <div className="row wrap">
        <Link className="button" to={`/place/${id}`}>
          {t("See its page")}
        </Link>
        <Opener className="" icon={Pencil} label={t("Edit")}>
          <PlaceForm place={place} />
        </Opener>
        <Button asks={t("Its sales will end. Reviews and vouchers that were bought stay. Go on?")} action={remove}>
          <Trash2 /> {t("Delete")}
        </Button>
      </div>
      <Staff place={place} />
      <Vouchers placeId={id} />
    </Screen>
  );
}

function Staff({ place: { id, staff } }: { place: StaffedFragment }): ReactNode {
  const form = useForm({ userIds: staff as Picked[] });
  async function submit({ userIds }: typeof form.values): Promise<void> {
    await mutate(SetPlaceStaffDocument, { input: { id, userIds: userIds.map((user) => user.id) } });
    announce(t("Saved."));
  }
  return (
    <Form of={form} submit={submit} label={t("Save the staff")}>
      <PeoplePicker label={t("Staff, who may use the till")} {...form.bind("userIds")} />
    </Form>
  );
}
