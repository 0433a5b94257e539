import { ApolloLink, type DocumentNode, type FieldPolicy, InMemoryCache } from "@apollo/client";
import { tap } from "rxjs";
import { BalanceFragmentDoc, HeartFragmentDoc, PacketStateFragmentDoc, ReactionsFragmentDoc, StockFragmentDoc } from "./generated";
import { possibleTypes, typePolicies } from "./policies";

type Page = { edges: { cursor: string }[]; pageInfo: object };

/** For a list that only grows at its top: fetching the first page again keeps the later pages. */
function growingAtTop(policy: FieldPolicy): FieldPolicy {
  const merge = policy.merge as (...all: unknown[]) => Page;
  return {
    ...policy,
    merge(held: Page | undefined, incoming: Page, options): Page {
      const merged = merge(held, incoming, options);
      const joint = held?.edges.findIndex(({ cursor }) => cursor === merged.edges.at(-1)?.cursor) ?? -1;
      return held && joint >= 0 ? { ...held, edges: [...merged.edges, ...held.edges.slice(joint + 1)] } : merged;
    },
  };
}

export const cache = new InMemoryCache({
  possibleTypes,
  typePolicies: {
    ...typePolicies,
    Conversation: { fields: { messages: growingAtTop(typePolicies.Conversation.fields.messages) } },
    Wallet: { fields: { entries: growingAtTop(typePolicies.Wallet.fields.entries) } },
  },
});

type Fields = Record<string, unknown>;

const likeable = { likeVersion: HeartFragmentDoc, reactionVersion: ReactionsFragmentDoc };

/** For each type that has versions: their fields, and the fragment of what each numbers. */
const versioned: Record<string, Record<string, DocumentNode>> = {
  Post: likeable,
  Comment: likeable,
  RedPacket: { version: PacketStateFragmentDoc },
  Voucher: { version: StockFragmentDoc },
  Wallet: { version: BalanceFragmentDoc },
};

function bringUpToDate(value: unknown): void {
  if (typeof value !== "object" || value === null) return;
  Object.values(value).forEach(bringUpToDate);
  const object = value as Fields;
  for (const [version, fragment] of Object.entries(versioned[String(object.__typename)] ?? {})) {
    const held = version in object && cache.readFragment<Fields>({ id: `${object.__typename}:${object.id}`, fragment });
    if (held && Number(held[version]) > Number(object[version])) Object.assign(object, held);
  }
}

/** Answers and events overtake each other. A late one takes the newer state from the cache, instead of replacing it. */
export const keepNewest = new ApolloLink((operation, forward) => forward(operation).pipe(tap(({ data }) => bringUpToDate(data))));
