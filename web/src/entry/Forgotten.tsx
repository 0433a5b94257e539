import { type ReactNode, useState } from "react";
import { RequestPasswordResetDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { useForm } from "../ui/useForm";
import { useCaptcha } from "./useCaptcha";

export function Forgotten(): ReactNode {
  const form = useForm({ email: "" });
  const captcha = useCaptcha();
  const [sentTo, setSentTo] = useState("");
  async function submit({ email }: typeof form.values): Promise<void> {
    await captcha.guard((captcha) => mutate(RequestPasswordResetDocument, { input: { email, captcha } }));
    setSentTo(email);
  }
  return (
    <Screen title={t("Forgot your password?")}>
      <Form of={form} submit={submit} label={t("Send a link")}>
        <Field label={t("Email")} {...form.bind("email")} type="email" autoComplete="email" required />
        {captcha.field}
      </Form>
      <p className="text" role="status">
        {sentTo && t("If an account has confirmed {email}, a link is on its way. It is good for 30 minutes.", { email: sentTo })}
      </p>
    </Screen>
  );
}
