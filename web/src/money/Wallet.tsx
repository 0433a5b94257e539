import type { ReactNode } from "react";
import { Link, useParams } from "react-router";
import { BalanceDocument, EntriesDocument, OrdersDocument, type WalletEntryKind } from "../api/generated";
import { useData } from "../api/useData";
import { dateTime } from "../ui/format";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen, Tabs } from "../ui/Screen";
import { useMoney } from "./amounts";
import { isUsable, OrderState } from "./OrderState";

const kinds: Record<WalletEntryKind, string> = {
  CREDIT: t("Top-up"),
  DEBIT: t("Withdrawal"),
  RED_PACKET_SENT: t("Red packet sent"),
  RED_PACKET_CLAIMED: t("Red packet opened"),
  RED_PACKET_REFUNDED: t("Red packet refunded"),
  VOUCHER_BOUGHT: t("Voucher bought"),
  VOUCHER_REFUNDED: t("Voucher refunded"),
  FORFEITED: t("Given up"),
};

export function Wallet(): ReactNode {
  const { data, error } = useData(BalanceDocument, {});
  const balance = error ? undefined : data?.viewer?.wallet.balance;
  const money = useMoney();
  return (
    <Screen title={t("Wallet")}>
      <section className="card row wrap red">
        <p className="lines">
          {t("Balance")} <b className="amount">{balance ? money.show(balance) : "…"}</b>
        </p>
        <Link className="button end" to="/send-packet">
          {t("Send a red packet")}
        </Link>
      </section>
      <Tabs tabs={{ "/wallet": t("History"), "/wallet/vouchers": t("Vouchers") }} />
      {useParams().list ? <Orders /> : <Entries />}
    </Screen>
  );
}

function Entries(): ReactNode {
  const result = useData(EntriesDocument, {});
  const money = useMoney();
  return (
    <List result={result} of={result.data?.viewer?.wallet.entries} empty={t("Open a red packet, and it will be here.")}>
      {({ kind, amount, balanceAfter, createdAt, redPacket }) => (
        <div className="row wrap">
          <span className="lines">
            {redPacket ? <Link to={`/packet/${redPacket.id}`}>{kinds[kind]}</Link> : kinds[kind]}
            <span className="muted">{dateTime(createdAt)}</span>
          </span>
          <span className="lines right end">
            <b className={amount.startsWith("-") ? "" : "good"}>{money.show(amount, true)}</b>
            <span className="muted">{money.show(balanceAfter)}</span>
          </span>
        </div>
      )}
    </List>
  );
}

function Orders(): ReactNode {
  const result = useData(OrdersDocument, {});
  const money = useMoney();
  return (
    <List result={result} of={result.data?.viewer?.voucherOrders} empty={t("Vouchers that you buy will be here.")}>
      {({ voucher, ...order }) => (
        <div className="row">
          <span className="grow lines text">
            <span>
              <b>{voucher.name}</b>
              {voucher.place && " · "}
              {voucher.place && <Link to={`/place/${voucher.place.id}`}>{voucher.place.name}</Link>}
            </span>
            {isUsable(order) && (
              <span className="muted">
                {t("Show at the till:")} <code className="voucher-code">{order.code}</code>
              </span>
            )}
          </span>
          <OrderState order={order} />
          <b>{money.show(voucher.faceValue)}</b>
        </div>
      )}
    </List>
  );
}
