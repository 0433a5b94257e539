import type { ReactNode } from "react";
import { Link } from "react-router";
import { ChangePasswordDocument, CredentialsDocument, ResendActivationDocument, SetEmailDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { t } from "../ui/language";
import { announce } from "../ui/notices";
import { Pending } from "../ui/states";
import { useForm } from "../ui/useForm";
import { NewPassword, OwnPassword } from "./passwordFields";

export function Email(): ReactNode {
  const result = useData(CredentialsDocument, {});
  const form = useForm({ email: "", password: "" });
  const viewer = result.data?.viewer;
  if (!viewer) return <Pending result={result} />;
  const sent = (): void => announce(t("A link is on its way."));
  return (
    <>
      <section className="card stack text">
        <p>{viewer.email ? t("Your address is {email}.", { email: viewer.email }) : t("You have no confirmed address.")}</p>
        {viewer.phone && <p>{t("Your number is {phone}.", { phone: viewer.phone })}</p>}
        {viewer.pendingEmail && (
          <>
            <p>{t("Open the link that we have mailed to {email}.", { email: viewer.pendingEmail })}</p>
            <Button action={() => mutate(ResendActivationDocument, {}).then(sent)}>{t("Send it again")}</Button>
          </>
        )}
      </section>
      <Form of={form} submit={(input) => mutate(SetEmailDocument, { input }).then(sent)} label={t("Send a link")}>
        <Field label={t("New address")} {...form.bind("email")} type="email" autoComplete="email" required />
        {viewer.hasPassword && <OwnPassword {...form.bind("password")} />}
      </Form>
    </>
  );
}

export function Password(): ReactNode {
  const result = useData(CredentialsDocument, {});
  const form = useForm({ currentPassword: "", newPassword: "" });
  const viewer = result.data?.viewer;
  if (!viewer) return <Pending result={result} />;
  async function submit(input: typeof form.values): Promise<void> {
    await mutate(ChangePasswordDocument, { input });
    announce(t("Your password is set, and your other devices are signed out."));
  }
  return (
    <>
      <Form of={form} submit={submit} label={t("Save")}>
        {viewer.hasPassword && <OwnPassword {...form.bind("currentPassword")} />}
        <NewPassword {...form.bind("newPassword")} />
      </Form>
      {viewer.hasPassword && viewer.email && (
        <Link className="button quiet" to="/forgotten">
          {t("Forgot your password?")}
        </Link>
      )}
    </>
  );
}
