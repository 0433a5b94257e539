import { ApolloLink } from "@apollo/client";
import { getOperationAST } from "graphql";
import { cache } from "./cache";

const usualPage = 20;
const largestPage = 100;

function rowsIn(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  return "edges" in value && Array.isArray(value.edges) ? value.edges.length : Math.max(0, ...Object.values(value).map(rowsIn));
}

/** A query that declares `$first` fetches its list again at the length that it has, so that the reader keeps their place. */
export const keepLength = new ApolloLink((operation, forward) => {
  const { query, variables } = operation;
  const isSized = getOperationAST(query)?.variableDefinitions?.some(({ variable }) => variable.name.value === "first");
  if (isSized && !variables.after) {
    const held = rowsIn(cache.readQuery({ query, variables, returnPartialData: true }));
    operation.variables = { ...variables, first: Math.min(Math.max(held, usualPage), largestPage) };
  }
  return forward(operation);
});
