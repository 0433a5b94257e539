import { useSubscription } from "@apollo/client/react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useSecondsUntil } from "../api/clock";
import { BuyVoucherDocument, type SaleFragment, VoucherChangedDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useMoney } from "../money/amounts";
import { Button } from "../ui/Button";
import { countdown } from "../ui/format";
import { t } from "../ui/language";
import { useNear } from "../ui/useNear";

/** A voucher's terms and its stock. `controls` gives what stands in place of the button that buys it. */
export function Sale({ voucher, controls }: { voucher: SaleFragment; controls?: (isOver: boolean) => ReactNode }): ReactNode {
  const { id, stock, remaining } = voucher;
  const money = useMoney();
  const [ref, isNear] = useNear(); // a socket holds only so many subscriptions
  const toStart = useSecondsUntil(voucher.startsAt);
  const toEnd = useSecondsUntil(voucher.endsAt);
  const isOver = !!voucher.endsAt && toEnd === 0;
  useSubscription(VoucherChangedDocument, { variables: { id }, skip: !isNear || !remaining || isOver, ignoreResults: true });

  const obstacle = (remaining === 0 && t("Sold out")) || (isOver && t("Ended")) || (toStart > 0 && t("Soon"));
  const buy = voucher.myOrder ? (
    <Link className="button" to="/wallet/vouchers">
      {t("Bought")}
    </Link>
  ) : (
    <Button className="primary" needsUser disabled={!!obstacle} action={() => mutate(BuyVoucherDocument, { id })}>
      {obstacle || t("Buy")}
    </Button>
  );
  const timer =
    toStart > 0 ? t("Starts in {time}", { time: countdown(toStart) }) : toEnd > 0 && t("Ends in {time}", { time: countdown(toEnd) });
  return (
    <div ref={ref} className="card stack sale">
      <div className="row">
        <div className="grow lines text">
          <h2>{voucher.name}</h2>
          <p>
            <b className="price">{money.show(voucher.price)}</b>{" "}
            <span className="muted">{t("worth {amount}", { amount: money.show(voucher.faceValue) })}</span>
          </p>
        </div>
        {!controls && buy}
      </div>
      {stock !== null && <progress max={stock} value={remaining ?? 0} aria-label={t("Stock")} />}
      <div className="row wrap muted">
        {stock !== null && t("{n} of {stock} left", { n: remaining ?? 0, stock })}
        <span className="end" role="timer">
          {isOver ? controls && t("Ended") : timer}
        </span>
      </div>
      {controls?.(isOver)}
    </div>
  );
}
