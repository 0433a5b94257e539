import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { useState } from "react";
import { useNavigationType } from "react-router";

export type Loading = {
  loading: boolean;
  error?: unknown;
  refetch: () => Promise<unknown>;
  fetchMore: (options: { variables: { after?: string | null } }) => Promise<unknown>;
};

/**
 * A screen's query. It shows what is cached and asks again. With `keepPlace`, going back asks nothing, since that
 * would cut a long list down to its first page.
 */
export function useData<D, V extends OperationVariables>(
  query: TypedDocumentNode<D, V>,
  variables: NoInfer<V>,
  { keepPlace = false } = {},
): Loading & { data?: D } {
  const [cameBack] = useState(useNavigationType() === "POP");
  return useQuery(query as TypedDocumentNode<D, OperationVariables>, {
    variables,
    fetchPolicy: keepPlace && cameBack ? "cache-first" : "cache-and-network",
    nextFetchPolicy: (_, { reason, initialFetchPolicy }) => (reason === "variables-changed" ? initialFetchPolicy : "cache-first"),
  }) as Loading & { data?: D };
}
