import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { BalanceDocument, type RedPacketAudience, type RedPacketSplit, SendPacketDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useSite } from "../api/site";
import { useData } from "../api/useData";
import { PeoplePicker, type Picked } from "../people/PeoplePicker";
import { listsOfNewPosts } from "../posts/Composer";
import { useDraft } from "../ui/drafts";
import { Form } from "../ui/Form";
import { Choice, Field, instantOf } from "../ui/fields";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { useForm } from "../ui/useForm";
import { useMoney } from "./amounts";

const audiences = { ANYONE: t("Anyone"), FOLLOWERS: t("Followers"), RECIPIENTS: t("People I name") };
const lifetimes = { 3600: t("An hour"), 86400: t("A day"), 604800: t("A week") };

/** For this long the form names the last packet, for a sender who did not see it go. */
const recentMs = 10 * 60_000;

const blank = {
  totalAmount: "",
  shareCount: "",
  split: "LUCKY" as RedPacketSplit,
  audience: "ANYONE" as RedPacketAudience,
  recipientIds: [] as Picked[],
  greeting: "",
  startsAt: "",
  expiresInSeconds: "86400",
  "post.body": t("First come, first served!"),
};

export function SendPacket(): ReactNode {
  const balance = useData(BalanceDocument, {}).data?.viewer?.wallet.balance;
  const { site } = useSite();
  const form = useForm(blank, "packet");
  const last = useDraft<{ path: string; amount: string; sentAt: number }>("last-packet");
  const money = useMoney();
  const navigate = useNavigate();
  const isNamed = form.values.audience === "RECIPIENTS";
  const takesPost = site.isPostingOpen && !isNamed;
  const usualShares = isNamed ? form.values.recipientIds.length || 1 : 5;

  async function submit(values: typeof blank, idempotencyKey: string): Promise<void> {
    const { split, audience, "post.body": body } = values;
    const input = {
      idempotencyKey,
      split,
      audience,
      totalAmount: money.read(values.totalAmount, "totalAmount"),
      shareCount: Number(values.shareCount || usualShares),
      recipientIds: isNamed ? values.recipientIds.map(({ id }) => id) : null,
      greeting: values.greeting || t("Good luck!"),
      startsAt: instantOf(values.startsAt),
      expiresInSeconds: Number(values.expiresInSeconds),
      post: takesPost && body.trim() ? { body } : null,
    };
    const { redPacket } = await mutate(SendPacketDocument, { input }, listsOfNewPosts);
    const path = `/packet/${redPacket?.id}`;
    last.set({ path, amount: input.totalAmount, sentAt: Date.now() });
    navigate(path);
  }

  return (
    <Screen title={t("Send a red packet")}>
      {last.value && Date.now() - last.value.sentAt < recentMs && (
        <Link className="link" to={last.value.path}>
          {t("You have just sent a packet of {amount}.", { amount: money.show(last.value.amount) })}
        </Link>
      )}
      <Form of={form} submit={submit} label={t("Send")}>
        <div className="pair">
          <Field label={t("Amount")} {...form.bind("totalAmount")} inputMode="decimal" autoComplete="off" required />
          <Field label={t("Shares")} {...form.bind("shareCount")} type="number" min={1} max={1_000_000} placeholder={String(usualShares)} />
          <Choice label={t("Split")} {...form.bind("split")} options={{ LUCKY: t("By luck"), EQUAL: t("Equally") }} />
          <Choice label={t("For")} {...form.bind("audience")} options={audiences} />
        </div>
        {isNamed && <PeoplePicker label={t("People")} {...form.bind("recipientIds")} />}
        <Field label={t("Greeting")} {...form.bind("greeting")} placeholder={t("Good luck!")} />
        <div className="pair wide">
          <Field label={t("Opens at")} hint={t("Leave it empty for now.")} {...form.bind("startsAt")} type="datetime-local" />
          <Choice label={t("Stays open for")} {...form.bind("expiresInSeconds")} options={lifetimes} />
        </div>
        {takesPost && <Field label={t("A post to go with it")} hint={t("Without one, pass on its link.")} {...form.bind("post.body")} />}
        <p className="muted">
          {balance && t("You have {amount}.", { amount: money.show(balance) })} {t("What is left at the end comes back to you.")}
        </p>
      </Form>
    </Screen>
  );
}
