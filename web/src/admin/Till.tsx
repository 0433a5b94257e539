import { type ReactNode, useState } from "react";
import { client } from "../api/client";
import { useClock } from "../api/clock";
import { Refusal } from "../api/errors";
import { OrderByCodeDocument, type OrderFragment, RedeemDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useMoney } from "../money/amounts";
import { Person } from "../people/Person";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { dateTime } from "../ui/format";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { useForm } from "../ui/useForm";

/** A redemption whose answer was lost can be confirmed for this long. Later, the customer has left with it. */
const sameVisitMs = 2 * 60_000;

export function Till(): ReactNode {
  const form = useForm({ code: "" });
  const [order, setOrder] = useState<OrderFragment>();
  async function find(variables: typeof form.values): Promise<void> {
    setOrder(undefined);
    const { data } = await client.query({ query: OrderByCodeDocument, variables, fetchPolicy: "no-cache" });
    if (!data?.voucherOrderByCode) throw new Refusal({ code: "NOT_FOUND", field: "code" }, t("No voucher of your place has this code."));
    setOrder(data.voucherOrderByCode);
  }
  return (
    <Screen title={t("Till")}>
      <Form of={form} submit={find} label={t("Look it up")}>
        <Field
          label={t("Voucher code")}
          {...form.bind("code")}
          placeholder="XXXX-XXXX-XXXX"
          maxLength={64}
          autoCapitalize="characters"
          autoComplete="off"
          required
        />
      </Form>
      <div aria-live="polite">{order && <Order order={order} />}</div>
    </Screen>
  );
}

/** Only this till's own redemption shows as good, so that a cashier never takes an earlier one for it. */
function Order({ order }: { order: OrderFragment }): ReactNode {
  const { id, voucher, redeemedAt, refundedAt } = order;
  const form = useForm({}, `redeem.${id}`);
  const [isAccepted, setAccepted] = useState(false);
  const isRecent = useClock((now) => now - Date.parse(redeemedAt ?? "") < sameVisitMs);
  const worth = useMoney().show(voucher.faceValue);
  const redeem = (_: object, idempotencyKey: string): Promise<void> =>
    mutate(RedeemDocument, { input: { id, idempotencyKey } }).then(() => setAccepted(true));

  let outcome = <Form of={form} className="stack" submit={redeem} label={t("Redeem")} />;
  if (isAccepted) outcome = <b className="good">{t("Redeemed. Take {amount} off the bill.", { amount: worth })}</b>;
  else if (refundedAt) outcome = <b className="failure">{t("This voucher has been refunded.")}</b>;
  else if (redeemedAt && !(form.isUnsure && isRecent))
    outcome = <b className="failure">{t("It was used on {time}.", { time: dateTime(redeemedAt) })}</b>;
  return (
    <section className="card stack text">
      <h2>{[voucher.name, voucher.place?.name].filter(Boolean).join(" · ")}</h2>
      <b className="price">{worth}</b>
      <Person user={order.buyer} detail={order.code} />
      {outcome}
    </section>
  );
}
