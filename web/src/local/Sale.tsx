import { useQuery, useSubscription } from "@apollo/client/react";
import { type ReactNode, useEffect, useState } from "react";
import { Link } from "react-router";
import { BuyVoucherDocument, type SaleFragment, ServerTimeDocument, VoucherChangedDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useMoney } from "../money/amounts";
import { Button } from "../ui/forms";
import { t } from "../ui/language";

/** The server's clock, in whole seconds. The device's own may be minutes off, and is used only until the answer comes. */
function useServerSeconds(): number {
  const serverTime = useQuery(ServerTimeDocument, { fetchPolicy: "no-cache" }).data?.serverTime;
  const [seconds, setSeconds] = useState(() => Math.floor(Date.now() / 1000));
  useEffect(() => {
    const offset = serverTime ? Date.parse(serverTime) - Date.now() : 0;
    const timer = setInterval(() => setSeconds(Math.floor((Date.now() + offset) / 1000)), 100);
    return () => clearInterval(timer);
  }, [serverTime]);
  return seconds;
}

function countdown(seconds: number): string {
  const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
  return seconds < 86_400 ? clock : t("{days}d {clock}", { days: Math.floor(seconds / 86_400), clock });
}

export function Sale({ voucher }: { voucher: SaleFragment }): ReactNode {
  const { id, stock, remaining } = voucher;
  const money = useMoney();
  const now = useServerSeconds();
  const until = (instant: string | null): number | null => (instant ? Math.ceil(Date.parse(instant) / 1000) - now : null);
  const toStart = until(voucher.startsAt) ?? 0;
  const toEnd = until(voucher.endsAt);
  const isOver = toEnd !== null && toEnd <= 0;
  useSubscription(VoucherChangedDocument, { variables: { id }, skip: !remaining || isOver, ignoreResults: true });

  const obstacle = (remaining === 0 && t("Sold out")) || (isOver && t("Ended")) || (toStart > 0 && t("Soon"));
  return (
    <section className="card stack sale" aria-label={voucher.name}>
      <div className="row">
        <div className="grow lines">
          <h2 className="text">{voucher.name}</h2>
          <p>
            <b className="price">{money.show(voucher.price)}</b>{" "}
            <span className="muted">{t("worth {amount}", { amount: money.show(voucher.faceValue) })}</span>
          </p>
        </div>
        {voucher.myOrder ? (
          <Link className="button" to="/wallet/vouchers">
            {t("Bought")}
          </Link>
        ) : (
          <Button className="primary" needsUser disabled={!!obstacle} action={() => mutate(BuyVoucherDocument, { id })}>
            {obstacle || t("Buy")}
          </Button>
        )}
      </div>
      {stock !== null && <progress max={stock} value={remaining ?? 0} aria-label={t("Stock")} />}
      <div className="row muted">
        {stock !== null && t("{n} of {stock} left", { n: remaining ?? 0, stock })}
        <span className="end" role="timer">
          {toStart > 0
            ? t("Starts in {time}", { time: countdown(toStart) })
            : toEnd !== null && !isOver && t("Ends in {time}", { time: countdown(toEnd) })}
        </span>
      </div>
    </section>
  );
}
