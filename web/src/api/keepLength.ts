import { ApolloLink } from "@apollo/client";
import { cache } from "./cache";

const largestPage = 100;

function rowsIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return "edges" in value && Array.isArray(value.edges) ? value.edges.length : Math.max(0, ...Object.values(value).map(rowsIn));
}

/** A query with a `$first` fetches its list again at the length that it has, so that the reader keeps their place. */
export const keepLength = new ApolloLink((operation, forward) => {
  const { query, variables } = operation;
  if (variables.first && !variables.after) {
    const held = rowsIn(cache.readQuery({ query, variables, returnPartialData: true }));
    operation.variables = { ...variables, first: Math.min(Math.max(held, variables.first), largestPage) };
  }
  return forward(operation);
});
