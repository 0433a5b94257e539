import { useSubscription } from "@apollo/client/react";
import { Link2 } from "lucide-react";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { ClaimDocument, PacketChangedDocument, PacketDocument, type PacketQuery } from "../api/generated";
import { mutate } from "../api/mutate";
import { token } from "../api/session";
import { useData } from "../api/useData";
import { Avatar, nameOf } from "../people/Person";
import { dateTime } from "../ui/format";
import { announce, Button } from "../ui/forms";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { useMoney } from "./amounts";
import { Claims } from "./Claims";

export type RedPacket = NonNullable<PacketQuery["redPacket"]>;

export function Packet(): ReactNode {
  const { id = "" } = useParams();
  const result = useData(PacketDocument, { id });
  const packet = result.data?.redPacket;
  const money = useMoney();
  useSubscription(PacketChangedDocument, { variables: { id }, skip: packet?.status !== "OPEN", ignoreResults: true });
  if (!packet) return <Pending result={result} />;

  const copy = isSecureContext && (
    <Button action={() => navigator.clipboard.writeText(location.href).then(() => announce(t("Copied.")))}>
      <Link2 /> {t("Copy link")}
    </Button>
  );
  return (
    <Screen title={t("Red packet")} aside={copy}>
      <section className="red envelope" aria-live="polite">
        <Avatar user={packet.sender} />
        <p>{t("From {name}", { name: nameOf(packet.sender) })}</p>
        {packet.greeting && <h2 className="text">{packet.greeting}</h2>}
        <Outcome packet={packet} />
      </section>
      <p className="muted">
        {t("{claimed} of {shares} opened, {amount} of {total}.", {
          claimed: packet.claimedCount,
          shares: packet.shareCount,
          amount: money.show(packet.claimedAmount),
          total: money.show(packet.totalAmount),
        })}{" "}
        {packet.status === "OPEN" && t("Open until {time}.", { time: dateTime(packet.expiresAt) })}
        {packet.status === "EXPIRED" && t("{amount} went back to the sender.", { amount: money.show(packet.refundedAmount) })}
        {packet.luckiestClaim && t("The luckiest is {name}.", { name: packet.luckiestClaim.user?.displayName ?? nameOf(null) })}
      </p>
      <Claims key={id} packet={packet} />
    </Screen>
  );
}

function Outcome({ packet }: { packet: RedPacket }): ReactNode {
  const money = useMoney();
  if (packet.myClaim) {
    return (
      <>
        <b className="amount">{money.show(packet.myClaim.amount)}</b>
        <p>{t("It is in your wallet.")}</p>
      </>
    );
  }
  if (packet.status !== "OPEN") return <p>{packet.status === "EMPTY" ? t("Too slow: it is empty.") : t("It is over.")}</p>;
  if (token && !packet.canClaim)
    return <p>{packet.audience === "FOLLOWERS" ? t("It is for followers.") : t("You can't open this one.")}</p>;
  return (
    <Button className="coin" needsUser action={() => mutate(ClaimDocument, { id: packet.id })}>
      {t("Open")}
    </Button>
  );
}
