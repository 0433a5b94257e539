import type { OperationVariables, TypedDocumentNode } from "@apollo/client";
import { useQuery } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import type { MoreFragment } from "../api/generated";
import { t } from "./language";
import { Empty, Pending } from "./states";

type Props<D, V, N> = {
  query: TypedDocumentNode<D, V>;
  variables: NoInfer<V>;
  pick: (data: D) => { nodes: N[]; pageInfo: MoreFragment } | undefined;
  empty: string;
  children: (node: N) => ReactNode;
};

/** A connection that the cache can't keep, since its rows or its owner have no id. Each page holds the next. */
export function Pages<D, V extends OperationVariables, N>(props: Props<D, V, N>): ReactNode {
  const { query, variables, pick, empty, children } = props;
  const result = useQuery(query as TypedDocumentNode<D, OperationVariables>, { variables, fetchPolicy: "no-cache" });
  const [goesOn, setGoesOn] = useState(false);
  if (!result.data) return <Pending result={result} />;
  const page = pick(result.data as D);
  if (!page?.nodes.length && !page?.pageInfo.hasNextPage) return !variables.after && <Empty>{empty}</Empty>;
  return (
    <>
      {page.nodes.map(children)}
      {goesOn && <Pages {...props} variables={{ ...variables, after: page.pageInfo.endCursor }} />}
      {page.pageInfo.hasNextPage && !goesOn && (
        <button type="button" onClick={() => setGoesOn(true)}>
          {t("Show more")}
        </button>
      )}
    </>
  );
}
