import type { ReactNode } from "react";
import { t } from "../ui/language";

/** Shows nothing for an order that can still be used. */
export function OrderState({ order }: { order: { redeemedAt: string | null; refundedAt: string | null } }): ReactNode {
  const state = (order.redeemedAt && t("Used")) || (order.refundedAt && t("Refunded"));
  return state && <span className="tag">{state}</span>;
}
