import { Gift } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useClock } from "../api/clock";
import type { PacketStateFragment } from "../api/generated";
import { dateTime } from "../ui/format";
import { t } from "../ui/language";
import { useMoney } from "./amounts";

export function PacketLink({ packet }: { packet: PacketStateFragment & { greeting: string; startsAt: string } }): ReactNode {
  const money = useMoney();
  const isEarly = useClock((now) => now < Date.parse(packet.startsAt));
  const invitation = isEarly ? t("Opens {time}", { time: dateTime(packet.startsAt) }) : t("Open it");
  const status = { OPEN: invitation, EMPTY: t("None are left."), EXPIRED: t("It is over.") }[packet.status];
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
