import { locale, t } from "./language";

export const compact: (count: number) => string = new Intl.NumberFormat(locale, { notation: "compact" }).format;

export function dateTime(instant: string): string {
  return new Date(instant).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
}

/** Formats a `Date` of the API, which is in no zone of the browser's. */
export function day(date: string, options: Intl.DateTimeFormatOptions): string {
  return new Date(date).toLocaleDateString(locale, { ...options, timeZone: "UTC" });
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * 86_400_000).toISOString().slice(0, 10);
}

export function ago(instant: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(instant)) / 60_000);
  const relative = new Intl.RelativeTimeFormat(locale, { style: "narrow" });
  if (minutes < 1) return t("just now");
  if (minutes < 60) return relative.format(-minutes, "minute");
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), "hour");
  return new Date(instant).toLocaleDateString(locale, { dateStyle: "medium" });
}

/** Such as "in 3 minutes", rounded up. */
export function inSeconds(seconds: number): string {
  const [size, unit] = seconds < 60 ? [1, "second" as const] : seconds < 7200 ? [60, "minute" as const] : [3600, "hour" as const];
  return new Intl.RelativeTimeFormat(locale).format(Math.ceil(seconds / size), unit);
}

export function countdown(seconds: number): string {
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return seconds < 86_400 ? clock : t("{days}d {clock}", { days: Math.floor(seconds / 86_400), clock });
}

export function distance(meters: number): string {
  const [value, unit, maximumFractionDigits] = meters < 1000 ? [meters, "meter", 0] : [meters / 1000, "kilometer", 1];
  return value.toLocaleString(locale, { style: "unit", unit, maximumFractionDigits });
}
