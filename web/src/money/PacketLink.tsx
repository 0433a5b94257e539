import { Gift } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { PacketStateFragment } from "../api/generated";
import { t } from "../ui/language";
import { useMoney } from "./amounts";

export function PacketLink({ packet }: { packet: PacketStateFragment & { greeting: string } }): ReactNode {
  const money = useMoney();
  const status = { OPEN: t("Open it"), EMPTY: t("None are left."), EXPIRED: t("It is over.") }[packet.status];
  return (
    <Link className="row red packet-link" to={`/packet/${packet.id}`}>
      <Gift />
      <span className="grow lines">
        <b className="clip">{packet.greeting || t("Red packet")}</b>
        {packet.myClaim ? t("You got {amount}", { amount: money.show(packet.myClaim.amount) }) : status}
      </span>
    </Link>
  );
}
