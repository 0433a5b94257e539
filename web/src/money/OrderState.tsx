import type { ReactNode } from "react";
import { t } from "../ui/language";

type Order = { redeemedAt: string | null; refundedAt: string | null };

export function isUsable(order: Order): boolean {
  return !order.redeemedAt && !order.refundedAt;
}

/** Shows nothing for an order that can still be used. */
export function OrderState({ order }: { order: Order }): ReactNode {
  const state = (order.redeemedAt && t("Used")) || (order.refundedAt && t("Refunded"));
  return state && <span className="tag">{state}</span>;
}
