import type { DocumentNode, OperationVariables, TypedDocumentNode } from "@apollo/client";
import { client } from "./client";
import { Refusal } from "./errors";
import type { RefusalFragment } from "./generated";
import { refresh } from "./refresh";

type Payload = { userErrors: RefusalFragment[] };

/** Runs a mutation whose field has the alias `payload`, and throws its refusal. It then refreshes the queries that it has changed. */
export async function mutate<P extends Payload, V extends OperationVariables>(
  mutation: TypedDocumentNode<{ payload: P | null }, V>,
  variables: NoInfer<V>,
  changed: DocumentNode[] = [],
): Promise<P> {
  const { data } = await client.mutate<{ payload: P | null }, OperationVariables>({ mutation, variables });
  const payload = data?.payload as P; // it is null only beside an error, which has been thrown
  const [refusal] = payload.userErrors;
  if (refusal) throw new Refusal(refusal);
  await refresh(changed);
  return payload;
}
