import { skipToken, useQuery } from "@apollo/client/react";
import { SuggestUsersDocument, TagsDocument } from "../api/generated";

const maxSuggestions = 5;

/** An @ or a # that is not part of an address, and what has been typed of its name. */
const unfinished = /(?<![\w/])([@＠#＃])([\p{L}\p{M}\p{N}_.-]{0,64})$/u;

export type Suggestion = { text: string; detail?: string };

/** Returns what may complete the mention or the tag at the end of a text, and where that begins. */
export function useSuggestions(text: string): { start: number; suggestions: Suggestion[] } {
  const found = unfinished.exec(text);
  const [sign, prefix] = [found?.[1]?.normalize("NFKC"), found?.[2] ?? ""];
  const users = useQuery(
    SuggestUsersDocument,
    sign === "@" && prefix ? { variables: { prefix }, fetchPolicy: "no-cache" } : skipToken,
  ).data;
  const tags = useQuery(TagsDocument, sign === "#" ? { fetchPolicy: "cache-and-network" } : skipToken).data;

  let suggestions: Suggestion[] = [];
  if (sign === "@" && prefix && users) {
    suggestions = users.findUsers.nodes.map((user) => ({ text: `@${user.username}`, detail: user.displayName }));
  } else if (sign === "#" && tags) {
    const names = new Set([...(tags.viewer?.followedTags ?? []), ...tags.trendingTags].map(({ name }) => name));
    suggestions = [...names].filter((name) => folded(name).startsWith(folded(prefix))).map((name) => ({ text: `#${name}` }));
  }
  return { start: found?.index ?? 0, suggestions: suggestions.slice(0, maxSuggestions) };
}

function folded(name: string): string {
  return name.normalize("NFKC").toLowerCase();
}
