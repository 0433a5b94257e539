import { type ReactNode, useState } from "react";
import { useLocation } from "react-router";
import { LoginWithPhoneCodeDocument, RequestPhoneCodeDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { changeSession } from "../api/session";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { useForm } from "../ui/useForm";
import { useCaptcha } from "./useCaptcha";

export function PhoneSignIn(): ReactNode {
  const [phone, setPhone] = useState("");
  const [isSent, setSent] = useState(false);
  function sent(to: string): void {
    setPhone(to);
    setSent(true);
  }
  return (
    <Screen title={t("Use a phone number")}>
      {isSent ? (
        <>
          <CodeForm phone={phone} />
          <button type="button" className="quiet" onClick={() => setSent(false)}>
            {t("Ask for another code")}
          </button>
        </>
      ) : (
        <NumberForm phone={phone} onSent={sent} />
      )}
    </Screen>
  );
}

function NumberForm({ phone, onSent }: { phone: string; onSent: (phone: string) => void }): ReactNode {
  const form = useForm({ phone });
  const captcha = useCaptcha();
  async function submit(input: typeof form.values): Promise<void> {
    const sent = await captcha.guard((captcha) => mutate(RequestPhoneCodeDocument, { input: { ...input, captcha } }));
    onSent(sent.phone ?? input.phone);
  }
  return (
    <Form of={form} submit={submit} label={t("Send a code")}>
      <Field label={t("Mobile number")} {...form.bind("phone")} type="tel" autoComplete="tel" required />
      {captcha.field}
    </Form>
  );
}

function CodeForm({ phone }: { phone: string }): ReactNode {
  const back: string = useLocation().state ?? "/";
  const form = useForm({ code: "" });
  const submit = ({ code }: typeof form.values): Promise<void> =>
    changeSession(async () => (await mutate(LoginWithPhoneCodeDocument, { input: { phone, code } })).token, back);
  return (
    <Form of={form} submit={submit} label={t("Sign in")}>
      <Field
        label={t("Code")}
        hint={t("We have sent six digits to {phone}.", { phone })}
        {...form.bind("code")}
        inputMode="numeric"
        autoComplete="one-time-code"
        autoFocus
        required
      />
    </Form>
  );
}
