import type { DocumentNode, OperationVariables } from "@apollo/client";
import { getOperationAST } from "graphql";
import { client } from "./client";

/** For each query, the variables for which it has been fetched since a write last changed it. */
const current = new Map<DocumentNode, Set<string>>();

export function isCurrent(query: DocumentNode, variables: string): boolean {
  return current.get(query)?.has(variables) ?? false;
}

export function markCurrent(query: DocumentNode, variables: string): void {
  current.set(query, (current.get(query) ?? new Set<string>()).add(variables));
}

/** Has the queries fetched again: now if they are on the screen and pass the test, and otherwise when they are next shown. */
export async function refresh(queries: DocumentNode[], now: (variables: OperationVariables) => boolean = () => true): Promise<void> {
  for (const query of queries) current.delete(query);
  const names = queries.map((query) => getOperationAST(query)?.name?.value);
  const shown = [...client.getObservableQueries("active")].filter((query) => names.includes(query.queryName) && now(query.variables));
  await Promise.allSettled(shown.map((query) => query.refetch()));
}
