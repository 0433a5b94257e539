import { Refusal } from "../api/errors";
import { useSite } from "../api/site";
import { locale, t } from "../ui/language";

type Money = {
  show: (minorUnits: string | bigint, signed?: boolean) => string;
  /** Returns the API's amount, or throws a refusal of that field. */
  read: (typed: string, field: string) => string;
};

/** Unicode keeps each script's digits in a run from 0 to 9. */
function asciiDigit(digit: string): string {
  const point = digit.codePointAt(0) ?? 0;
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(point - before - 1))) before++;
  return String(before % 10);
}

/** Amounts stay strings and bigints throughout, so none is ever rounded. */
export function useMoney(): Money {
  const options = { style: "currency", currency: useSite().currency, currencyDisplay: "narrowSymbol" } as const;
  const digits = new Intl.NumberFormat(locale, options).resolvedOptions().maximumFractionDigits ?? 0;
  return {
    show: (minorUnits, signed) =>
      new Intl.NumberFormat(locale, { ...options, signDisplay: signed ? "always" : "auto" }).format(
        `${minorUnits}e-${digits}` as `${number}`,
      ),
    read(typed, field) {
      const plain = typed.normalize("NFKC").replace(/\p{Nd}/gu, asciiDigit);
      const [, whole = "", fraction = ""] = /^\p{Sc}?\s*(\d*)(?:[.。٫](\d*))?$/u.exec(plain.trim()) ?? [];
      if (!(whole + fraction) || fraction.length > digits) {
        throw new Refusal({ code: "INVALID", field }, t("Write it like {example}, without commas.", { example: (88).toFixed(digits) }));
      }
      return String(BigInt(whole + fraction.padEnd(digits, "0")));
    },
  };
}
