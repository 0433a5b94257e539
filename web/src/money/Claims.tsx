import { Crown, ShieldCheck } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { ClaimsDocument } from "../api/generated";
import { useData } from "../api/useData";
import { Person } from "../people/Person";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Time } from "../ui/Time";
import { useMoney } from "./amounts";
import type { RedPacket } from "./Packet";
import { hashOf, luckyShares } from "./shares";

export function Claims({ packet }: { packet: RedPacket }): ReactNode {
  const { id, seed, seedHash, totalAmount, shareCount, claimedCount } = packet;
  const result = useData(ClaimsDocument, { id });
  const claims = result.data?.redPacket?.claims;
  const loaded = claims?.edges.length ?? 0;
  const money = useMoney();

  // The list only grows at its end, so once that is shown, new claims are its next page.
  const behind = claims && !claims.pageInfo.hasNextPage && loaded < claimedCount;
  const grown = claims && behind ? { ...claims, pageInfo: { ...claims.pageInfo, hasNextPage: true } } : claims;

  const [checking, setChecking] = useState(false);
  const shares = useMemo(
    () => (checking && seed ? luckyShares(seed, BigInt(totalAmount), shareCount, loaded) : undefined),
    [checking, seed, totalAmount, shareCount, loaded],
  );
  const fair = seed && shares && hashOf(seed) === seedHash && claims?.edges.every(({ node }, i) => BigInt(node.amount) === shares[i]);

  return (
    <>
      {seedHash && (
        <details className="card proof">
          <summary>{t("Was it fair?")}</summary>
          <p>{t("A seed fixed every share when the packet was sent. Its hash is public from the start, and the seed once it closes.")}</p>
          <p className="muted">
            SHA-256 <code>{seedHash}</code>
          </p>
          {seed && (
            <>
              <p className="muted">
                {t("Seed")} <code>{seed}</code>
              </p>
              <button type="button" onClick={() => setChecking(true)}>
                <ShieldCheck /> {t("Recompute the shares")}
              </button>
            </>
          )}
          <p role="status" className={fair ? "good" : "failure"}>
            {shares &&
              claims &&
              (fair ? t("The seed has this hash, and gives every share below.") : t("The shares do not match the seed."))}
          </p>
        </details>
      )}
      <List result={result} of={grown} empty={t("Nobody has opened it yet.")}>
        {(claim) => (
          <Person user={claim.user} detail={<Time at={claim.claimedAt} />}>
            <span className="lines right">
              <b>{money.show(claim.amount)}</b>
              {shares && (
                <span className="muted">{t("recomputed: {amount}", { amount: money.show(shares[claim.position - 1] ?? 0n) })}</span>
              )}
              {claim.id === packet.luckiestClaim?.id && (
                <span className="tag end">
                  <Crown /> {t("Luckiest")}
                </span>
              )}
            </span>
          </Person>
        )}
      </List>
    </>
  );
}
