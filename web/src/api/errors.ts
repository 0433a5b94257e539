import { CombinedGraphQLErrors } from "@apollo/client";
import { type Phrase, t } from "../ui/language";

/** An answer that says no. Nothing was changed. */
export class Refusal extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** The codes that say it all. For the others the server's message, which is in English, names the cause. */
const phrases: Record<string, Phrase> = {
  WRONG_CREDENTIALS: "The username or the password is wrong.",
  TAKEN: "That name is taken.",
  IDEMPOTENCY_CONFLICT: "An earlier attempt went through. Check it before you send again.",
  CAPTCHA_REQUIRED: "Type the digits in the picture.",
  INSUFFICIENT_FUNDS: "Your wallet holds too little.",
  SOLD_OUT: "None are left.",
  EXPIRED: "It is over.",
  NOT_STARTED: "It has not started yet.",
  NOT_FOUND: "This is not here, or no longer.",
  NOT_ACTIVATED: "Confirm your email address first.",
  FORBIDDEN: "Your account may not do this.",
  RATE_LIMITED: "Too fast. Wait a moment.",
  UNAVAILABLE: "The server is not answering. Try again.",
};

export function explain(error: unknown): string {
  let code: unknown = "UNAVAILABLE";
  if (error instanceof Refusal) code = error.code;
  else if (CombinedGraphQLErrors.is(error)) code = error.errors[0]?.extensions?.code;
  const phrase = phrases[String(code)];
  return phrase ? t(phrase) : t("That did not work: {cause}", { cause: (error as Error).message });
}
