// Runs what GraphiQL asks for, with the tour's token.
import { watch } from "./live.js";
import { dropStaleToken, isUnauthenticated, learn, tour, withToken } from "./tour.js";
import { post } from "./transport.js";

const { getOperationAST, parse } = GraphiQL.GraphQL;

export async function fetcher(request, { headers } = {}) {
  // The schema is public, and has to load whatever became of the token.
  if (request.operationName === "IntrospectionQuery") return post(request, headers);

  tour.set({ hint: null });
  const operation = operationOf(request);
  if (operation) request = { ...request, operationName: operation.name?.value };
  if (operation?.operation === "subscription") return watch(request, withToken(headers));

  const result = await post(request, withToken(headers));
  if (isUnauthenticated(result)) await dropStaleToken();
  for (const { alias, name } of operation?.selectionSet.selections ?? []) {
    const payload = result.data?.[(alias ?? name)?.value];
    if (payload) learn(name.value, payload, headers);
  }
  return result;
}

// Just after a change of tabs GraphiQL still passes the last tab's operation name, so a document's
// only operation wins over it.
function operationOf({ query, operationName }) {
  try {
    const document = parse(query);
    return getOperationAST(document) ?? getOperationAST(document, operationName);
  } catch {
    return null; // the server will say what is wrong with it
  }
}
