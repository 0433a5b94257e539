import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { NewPassword } from "../account/passwordFields";
import { ActivateEmailDocument, ResetPasswordDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { changeSession, token } from "../api/session";
import { Form } from "../ui/Form";
import { t } from "../ui/language";
import { announce } from "../ui/notices";
import { Screen } from "../ui/Screen";
import { useForm } from "../ui/useForm";

/** It acts only when a button is pressed, so a scanner that follows the link does not use it up. */
export function MailedLink({ isReset, secret }: { isReset: boolean; secret: string }): ReactNode {
  return (
    <Screen title={isReset ? t("Choose a new password") : t("Confirm your address")}>
      {isReset ? <Reset secret={secret} /> : <Activate secret={secret} />}
      <Link className="button quiet" to={isReset ? "/forgotten" : "/account/email"}>
        {t("Ask for a new link")}
      </Link>
    </Screen>
  );
}

function Activate({ secret }: { secret: string }): ReactNode {
  const navigate = useNavigate();
  async function submit(): Promise<void> {
    await mutate(ActivateEmailDocument, { input: { token: secret } });
    announce(t("Your address is confirmed."));
    navigate(token ? "/" : "/sign-in", { replace: true });
  }
  return <Form of={useForm({})} submit={submit} label={t("Confirm")} />;
}

function Reset({ secret }: { secret: string }): ReactNode {
  const form = useForm({ newPassword: "" });
  function submit({ newPassword }: typeof form.values): Promise<void> {
    const reset = async (): Promise<string | null> =>
      (await mutate(ResetPasswordDocument, { input: { token: secret, newPassword } })).token;
    return changeSession(reset, "/", t("Your password is set, and your other devices are signed out."));
  }
  return (
    <Form of={form} submit={submit} label={t("Save")}>
      <NewPassword {...form.bind("newPassword")} />
    </Form>
  );
}
