import { CombinedGraphQLErrors } from "@apollo/client";
import { dateTime, inSeconds } from "../ui/format";
import { t } from "../ui/language";
import { failures, reasons } from "./reasons";

/** What a user error and the extensions of a GraphQL error have in common. */
export type Cause = {
  code: string;
  reason?: string;
  field?: string | null;
  min?: number | null;
  max?: number | null;
  until?: string | null;
  retryAfterSeconds?: number;
};

/** An answer that says no. Nothing was changed. Only one that the app itself gives has a message. */
export class Refusal extends Error {
  override readonly cause: Cause;

  constructor(cause: Cause, message = "") {
    super(message);
    this.cause = cause;
  }
}

export function causeOf(error: unknown): Cause {
  if (error instanceof Refusal) return error.cause;
  return CombinedGraphQLErrors.is(error) ? { code: "INTERNAL", ...error.errors[0]?.extensions } : { code: "UNAVAILABLE" };
}

/** Says what went wrong, in the user's language. */
export function explain(error: unknown): string {
  if (error instanceof Refusal && error.message) return error.message;
  const { code, reason = code, min, max, until, retryAfterSeconds = 1 } = causeOf(error);
  const phrase = reasons[reason as keyof typeof reasons] ?? failures[code] ?? "Something went wrong. Try again.";
  return t(phrase, { min: min ?? "", max: max ?? "", until: until ? dateTime(until) : "", wait: inSeconds(retryAfterSeconds) });
}
