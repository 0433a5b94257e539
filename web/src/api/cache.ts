import { ApolloLink, type DocumentNode, InMemoryCache } from "@apollo/client";
import { tap } from "rxjs";
import { BalanceFragmentDoc, HeartFragmentDoc, PacketStateFragmentDoc, StockFragmentDoc } from "./generated";
import { possibleTypes, typePolicies } from "./policies";

export const cache = new InMemoryCache({ possibleTypes, typePolicies });

type Fields = Record<string, unknown>;

/** For each type that has a version: its field, and the fragment of what it numbers. */
const versioned: Record<string, [string, DocumentNode]> = {
  Post: ["likeVersion", HeartFragmentDoc],
  Comment: ["likeVersion", HeartFragmentDoc],
  RedPacket: ["version", PacketStateFragmentDoc],
  Voucher: ["version", StockFragmentDoc],
  Wallet: ["version", BalanceFragmentDoc],
};

function bringUpToDate(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  Object.values(value).forEach(bringUpToDate);
  const object = value as Fields;
  const [version, fragment] = versioned[String(object.__typename)] ?? [];
  if (!version || !fragment || !(version in object)) return;
  const held = cache.readFragment<Fields>({ id: `${object.__typename}:${object.id}`, fragment });
  if (held && Number(held[version]) > Number(object[version])) Object.assign(object, held);
}

/** Answers and events overtake each other. A late one takes the newer state from the cache, instead of replacing it. */
export const keepNewest = new ApolloLink((operation, forward) => forward(operation).pipe(tap(({ data }) => bringUpToDate(data))));
