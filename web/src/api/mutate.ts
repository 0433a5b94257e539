import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { client } from "./client";
import { Refusal } from "./errors";
import type { RefusalFragment } from "./generated";
import { authorization } from "./session";

type Payload = { userErrors: RefusalFragment[] };

/** Runs a mutation whose field has the alias `payload`, and throws its refusal. The named queries are then fetched again. */
export async function mutate<P extends Payload, V extends OperationVariables>(
  mutation: TypedDocumentNode<{ payload: P | null }, V>,
  variables: NoInfer<V>,
  refetch: string[] = [],
): Promise<P> {
  const { data } = await client.mutate<{ payload: P | null }, OperationVariables>({ mutation, variables });
  const payload = data?.payload as P; // it is null only beside an error, which has been thrown
  const [refusal] = payload.userErrors;
  if (refusal) throw new Refusal(refusal.code, refusal.message);
  await refresh(refetch);
  return payload;
}

/** Fetches again those of the named queries that are on the screen. */
export async function refresh(names: string[]): Promise<void> {
  const shown = [...client.getObservableQueries("active")].filter((query) => names.includes(query.queryName ?? ""));
  await Promise.allSettled(shown.map((query) => query.refetch()));
}

export type Upload = { id: string; thumbnailUrl: string };

export async function upload(file: File): Promise<Upload> {
  const response = await fetch("images", { method: "POST", headers: authorization, body: file });
  const body = await response.json();
  if (!response.ok) throw new Refusal(body.errors[0].extensions.code, `${file.name}: ${body.errors[0].message}`);
  return body;
}
