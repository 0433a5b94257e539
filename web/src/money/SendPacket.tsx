import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { Refusal } from "../api/errors";
import { BalanceDocument, type RedPacketAudience, type RedPacketSplit, SendPacketDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { Choice, Field, Form, type Submit } from "../ui/forms";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { useMoney } from "./amounts";

export function SendPacket(): ReactNode {
  const balance = useData(BalanceDocument, {}).data?.viewer?.wallet.balance;
  const money = useMoney();
  const navigate = useNavigate();

  const submit: Submit = async (field, idempotencyKey) => {
    const [total, shares] = [money.read(field("amount")), BigInt(Number(field("shares")))];
    if (total < shares) throw new Refusal("BAD_USER_INPUT", t("That is too little for so many shares."));
    if (field("split") === "EQUAL" && total % shares) throw new Refusal("BAD_USER_INPUT", t("That does not divide into equal shares."));
    const input = {
      idempotencyKey,
      totalAmount: String(total),
      shareCount: Number(shares),
      split: field("split") as RedPacketSplit,
      audience: field("audience") as RedPacketAudience,
      greeting: field("greeting") || t("Good luck!"),
      post: field("post").trim() ? { body: field("post") } : null,
    };
    const { redPacket } = await mutate(SendPacketDocument, { input });
    navigate(`/packet/${redPacket?.id}`);
  };

  return (
    <Screen title={t("Send a red packet")}>
      <Form submit={submit} label={t("Send")}>
        <div className="pair">
          <Field label={t("Amount")} name="amount" inputMode="decimal" autoComplete="off" required />
          <Field label={t("Shares")} name="shares" type="number" min={1} max={1_000_000} defaultValue={5} required />
          <Choice label={t("Split")} name="split" options={{ LUCKY: t("By luck"), EQUAL: t("Equally") }} />
          <Choice label={t("For")} name="audience" options={{ ANYONE: t("Anyone"), FOLLOWERS: t("Followers") }} />
        </div>
        <Field label={t("Greeting")} name="greeting" placeholder={t("Good luck!")} />
        <Field label={t("A post to go with it; without one, pass on its link")} name="post" defaultValue={t("First come, first served!")} />
        <p className="muted">
          {balance && t("You have {amount}.", { amount: money.show(balance) })} {t("What is left after a day comes back to you.")}
        </p>
      </Form>
    </Screen>
  );
}
