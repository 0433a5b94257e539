import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { useEffect, useState } from "react";
import { useNavigationType } from "react-router";
import { isCurrent, markCurrent } from "./refresh";

export type Loading = {
  loading: boolean;
  error?: unknown;
  refetch: () => Promise<unknown>;
  fetchMore: (options: { variables: { after?: string | null } }) => Promise<unknown>;
};

/**
 * A screen's query. It shows what is cached and asks again. With `keepPlace`, going back asks nothing unless a write has
 * changed the list, since that cuts a long one down to its first page.
 */
export function useData<D, V extends OperationVariables>(
  query: TypedDocumentNode<D, V>,
  variables: NoInfer<V>,
  { keepPlace = false } = {},
): Loading & { data?: D } {
  const asked = JSON.stringify(variables);
  const [staysCached] = useState(useNavigationType() === "POP" && keepPlace && isCurrent(query, asked));
  const result = useQuery(query as TypedDocumentNode<D, OperationVariables>, {
    variables,
    refetchWritePolicy: "merge", // the cache decides which later pages to keep
    fetchPolicy: staysCached ? "cache-first" : "cache-and-network",
    nextFetchPolicy: (_, { reason }) => (reason === "variables-changed" ? "cache-and-network" : "cache-first"),
  });
  const isFetched = !result.loading && !result.error;
  useEffect(() => {
    if (keepPlace && isFetched) markCurrent(query, asked);
  }, [keepPlace, isFetched, query, asked]);
  return result as Loading & { data?: D };
}
