import { LocateFixed } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import { AnyPlaceDocument, NearbyDocument, type NearbyQueryVariables } from "../api/generated";
import { useData } from "../api/useData";
import { distance } from "../ui/format";
import { announce, Button, Choice } from "../ui/forms";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Empty, Pending } from "../ui/states";

const anywhere = 20_100_000;
const radii = { 1000: distance(1000), 5000: distance(5000), 50000: distance(50_000), [anywhere]: t("Any distance") };

export function Nearby(): ReactNode {
  const [here, setHere] = useState<GeolocationCoordinates>();
  const [radiusMeters, setRadius] = useState(anywhere);
  const result = useData(AnyPlaceDocument, {});
  const landmark = result.data?.places.nodes[0];
  const centre = here ?? landmark;

  const locate = (): Promise<void> =>
    new Promise<GeolocationPosition>((found, failed) => navigator.geolocation.getCurrentPosition(found, failed, { timeout: 15_000 })).then(
      ({ coords }) => setHere(coords),
      () => announce(t("The browser did not give your location.")),
    );
  const locateButton = (
    <Button action={locate}>
      <LocateFixed /> {t("Use my location")}
    </Button>
  );
  return (
    <Screen title={t("Nearby")} aside={locateButton}>
      {centre ? (
        <>
          <Choice
            label={here ? t("Around you") : t("Around {name}", { name: landmark?.name ?? "" })}
            options={radii}
            value={radiusMeters}
            onChange={(event) => setRadius(Number(event.currentTarget.value))}
          />
          <Places latitude={centre.latitude} longitude={centre.longitude} radiusMeters={radiusMeters} />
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
  const result = useData(NearbyDocument, circle);
  return (
    <List result={result} of={result.data?.nearbyPlaces} empty={t("No places here.")}>
      {(place, { distanceMeters }) => (
        <Link className="row" to={`/place/${place.id}`}>
          <span className="grow lines">
            <b className="clip">{place.name}</b>
            <span className="muted clip">{place.address}</span>
          </span>
          <span className="tag">{place.category}</span>
          <span className="muted right distance">{distance(distanceMeters)}</span>
        </Link>
      )}
    </List>
  );
}
