import { useSubscription } from "@apollo/client/react";
import { Link2 } from "lucide-react";
import type { ReactNode } from "react";
import { useParams } from "react-router";
import { useSecondsUntil } from "../api/clock";
import { ClaimDocument, PacketChangedDocument, PacketDocument, type PacketQuery } from "../api/generated";
import { mutate } from "../api/mutate";
import { token } from "../api/session";
import { useData } from "../api/useData";
import { Avatar, nameOf } from "../people/Person";
import { Button } from "../ui/Button";
import { canCopy, copyLink } from "../ui/copyLink";
import { countdown, dateTime } from "../ui/format";
import { type Phrase, t } from "../ui/language";
import { announce } from "../ui/notices";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { useMoney } from "./amounts";
import { Claims } from "./Claims";

export type RedPacket = NonNullable<PacketQuery["redPacket"]>;

const audiences: Record<RedPacket["audience"], Phrase> = {
  ANYONE: "You can't open this one.",
  FOLLOWERS: "It is for followers.",
  RECIPIENTS: "It is for the people whom it names.",
};

export function Packet(): ReactNode {
  const { id = "" } = useParams();
  const result = useData(PacketDocument, { id });
  const packet = result.data?.redPacket;
  const money = useMoney();
  useSubscription(PacketChangedDocument, { variables: { id }, skip: packet?.status !== "OPEN", ignoreResults: true });
  if (!packet) return <Pending result={result} />;

  const copy = canCopy && (
    <Button action={() => copyLink(`/packet/${id}`).then(() => announce(t("Copied.")))}>
      <Link2 /> {t("Copy link")}
    </Button>
  );
  return (
    <Screen title={t("Red packet")} aside={copy}>
      <section className="red envelope" aria-live="polite">
        <Avatar user={packet.sender} />
        <p className="text">{t("From {name}", { name: nameOf(packet.sender) })}</p>
        {packet.greeting && <h2 className="text">{packet.greeting}</h2>}
        <Outcome packet={packet} fetchedAt={result.data?.serverTime ?? ""} />
      </section>
      <p className="muted text">
        {t("{claimed} of {shares} opened, {amount} of {total}.", {
          claimed: packet.claimedCount,
          shares: packet.shareCount,
          amount: money.show(packet.claimedAmount),
          total: money.show(packet.totalAmount),
        })}{" "}
        {packet.status === "OPEN" && t("Open until {time}.", { time: dateTime(packet.expiresAt) })}
        {packet.status === "EXPIRED" && t("{amount} went back to the sender.", { amount: money.show(packet.refundedAmount) })}
        {packet.luckiestClaim && t("The luckiest is {name}.", { name: nameOf(packet.luckiestClaim.user) })}
      </p>
      <Claims key={id} packet={packet} />
    </Screen>
  );
}

function Outcome({ packet, fetchedAt }: { packet: RedPacket; fetchedAt: string }): ReactNode {
  const money = useMoney();
  const toStart = useSecondsUntil(packet.startsAt);
  if (packet.myClaim) {
    return (
      <>
        <b className="amount">{money.show(packet.myClaim.amount)}</b>
        <p>{t("It is in your wallet.")}</p>
      </>
    );
  }
  if (packet.status !== "OPEN") return <p>{packet.status === "EMPTY" ? t("Too slow: it is empty.") : t("It is over.")}</p>;
  if (toStart > 0) {
    return (
      <p className="lines" role="timer" aria-live="off">
        {t("Opens in")} <b className="amount">{countdown(toStart)}</b>
      </p>
    );
  }
  // Nobody can claim before the start. Asking again then would cost those who waited their head start.
  const mayTry = !token || packet.canClaim || Date.parse(fetchedAt) < Date.parse(packet.startsAt);
  if (!mayTry) return <p>{t(audiences[packet.audience])}</p>;
  return (
    <Button className="coin" needsUser action={() => mutate(ClaimDocument, { id: packet.id })}>
      {t("Open")}
    </Button>
  );
}
