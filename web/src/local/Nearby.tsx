import { LocateFixed } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { AnyPlaceDocument, NearbyDocument, type NearbyQueryVariables } from "../api/generated";
import { useData } from "../api/useData";
import { Button } from "../ui/Button";
import { Choice } from "../ui/fields";
import { distance } from "../ui/format";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Empty, Pending } from "../ui/states";
import { locate, type Point } from "./locate";
import { placeLine } from "./placeLine";

const anywhere = "20100000";
const radii = { 1000: distance(1000), 5000: distance(5000), 50000: distance(50_000), [anywhere]: t("Any distance") };

/** The tab remembers the search. It is not in the address, which people pass on. */
const searchKey = "renao.nearby";

type Search = { here?: Point; radius: string };

export function Nearby(): ReactNode {
  const [{ here, radius }, setSearch] = useState<Search>(
    () => JSON.parse(sessionStorage.getItem(searchKey) ?? "null") ?? { radius: anywhere },
  );
  const result = useData(AnyPlaceDocument, {});
  const landmark = result.data?.places.edges[0]?.node;
  const centre = here ?? landmark;

  function search(next: Search): void {
    sessionStorage.setItem(searchKey, JSON.stringify(next));
    setSearch(next);
  }
  const locateButton = (
    <Button action={async () => search({ here: await locate(), radius })}>
      <LocateFixed /> {t("Use my location")}
    </Button>
  );
  return (
    <Screen title={t("Nearby")} aside={locateButton}>
      {centre ? (
        <>
          <Choice<string>
            label={here ? t("Around you") : t("Around {name}", { name: landmark?.name ?? "" })}
            options={radii}
            value={radius}
            onValue={(radius) => search({ here, radius })}
          />
          <Places latitude={centre.latitude} longitude={centre.longitude} radiusMeters={Number(radius)} />
        </>
      ) : result.data ? (
        <Empty>{t("No places here.")}</Empty>
      ) : (
        <Pending result={result} />
      )}
    </Screen>
  );
}

function Places(circle: NearbyQueryVariables): ReactNode {
  const result = useData(NearbyDocument, circle, { keepPlace: true });
  return (
    <List result={result} of={result.data?.nearbyPlaces} empty={t("No places here.")}>
      {(place, { distanceMeters }) => (
        <Link className="row" to={`/place/${place.id}`}>
          <span className="grow lines">
            <b className="clip">{place.name}</b>
            <span className="muted clip">{placeLine(place)}</span>
          </span>
          <span className="muted right distance">{distance(distanceMeters)}</span>
        </Link>
      )}
    </List>
  );
}
