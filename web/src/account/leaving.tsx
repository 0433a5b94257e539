import type { ReactNode } from "react";
import { Link } from "react-router";
import { downloadExport } from "../api/files";
import { BalanceDocument, CredentialsDocument, DeleteAccountDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { changeSession } from "../api/session";
import { useData } from "../api/useData";
import { useMoney } from "../money/amounts";
import { Button } from "../ui/Button";
import { forgetDrafts } from "../ui/drafts";
import { Form } from "../ui/Form";
import { Check } from "../ui/fields";
import { t } from "../ui/language";
import { Pending } from "../ui/states";
import { useForm } from "../ui/useForm";
import { OwnPassword } from "./passwordFields";

export function Export(): ReactNode {
  return (
    <section className="card stack">
      <p>{t("One zip file has your profile, posts, comments, messages, images, wallet and the rest.")}</p>
      <Button className="primary" action={downloadExport}>
        {t("Download")}
      </Button>
    </section>
  );
}

export function DeleteAccount(): ReactNode {
  const result = useData(CredentialsDocument, {});
  const balance = useData(BalanceDocument, {}).data?.viewer?.wallet.balance ?? "0";
  const form = useForm({ password: "", forfeitBalance: false, isSure: false });
  const money = useMoney();
  const viewer = result.data?.viewer;
  if (!viewer) return <Pending result={result} />;

  function submit({ password, forfeitBalance }: typeof form.values): Promise<void> {
    const leave = async (): Promise<null> => {
      await mutate(DeleteAccountDocument, { input: { password, forfeitBalance } });
      forgetDrafts();
      return null;
    };
    return changeSession(leave, "/", t("Your account has been deleted."));
  }
  return (
    <Form of={form} submit={submit} label={t("Delete my account")}>
      <p>{t("Your profile, posts, comments, likes, follows and the text of your messages will be gone.")}</p>
      <Link className="link" to="/account/export">
        {t("Download your data first")}
      </Link>
      {viewer.hasPassword && <OwnPassword {...form.bind("password")} />}
      {balance !== "0" && (
        <Check label={t("Give up the {amount} in my wallet", { amount: money.show(balance) })} {...form.bind("forfeitBalance")} />
      )}
      <Check label={t("I know that this can't be undone")} {...form.bind("isSure")} required />
    </Form>
  );
}
