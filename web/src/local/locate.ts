import { Refusal } from "../api/errors";
import { t } from "../ui/language";

export type Point = { latitude: number; longitude: number };

export function locate(): Promise<Point> {
  return new Promise((found, failed) =>
    navigator.geolocation.getCurrentPosition(
      ({ coords: { latitude, longitude } }) => found({ latitude, longitude }),
      () => failed(new Refusal({ code: "NOT_ALLOWED" }, t("The browser did not give your location."))),
      { timeout: 15_000 },
    ),
  );
}
