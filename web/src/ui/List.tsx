import { type ReactNode, useCallback, useEffect, useState } from "react";
import type { MoreFragment } from "../api/generated";
import type { Loading } from "../api/useData";
import { Button } from "./Button";
import { Empty, Failure, Pending, Spinner } from "./states";
import { useNear } from "./useNear";

type Edge = { node: { id: string } };

type Props<E extends Edge> = {
  result: Loading;
  of: { edges: E[]; pageInfo: MoreFragment } | null | undefined;
  /** Without it, an empty list shows nothing. */
  empty?: string;
  /** The label of a button that loads the next page, for a list that has something below it. */
  more?: string;
  className?: string;
  children: (node: E["node"], edge: E) => ReactNode;
};

/** A connection that loads its next page as its end comes near. */
export function List<E extends Edge>({ result, of, empty, more, className = "card rows", children }: Props<E>): ReactNode {
  if (!of) return <Pending result={result} />;
  const { hasNextPage, endCursor } = of.pageInfo;
  const after = endCursor || null; // the cache gives an empty list the cursor ""
  const outdated = !!result.error && <Failure error={result.error} retry={() => result.refetch()} />;
  if (of.edges.length === 0 && !hasNextPage) return outdated || (empty && <Empty>{empty}</Empty>);
  const edges = new Map(of.edges.map((edge) => [edge.node.id, edge])); // a row that moves may come twice
  return (
    <>
      {outdated}
      <ul className={className}>
        {[...edges].map(([id, edge]) => (
          <li key={id}>{children(edge.node, edge)}</li>
        ))}
      </ul>
      {hasNextPage && more && <Button action={() => result.fetchMore({ variables: { after } })}>{more}</Button>}
      {hasNextPage && !more && <NextPage key={endCursor} after={after} fetchMore={result.fetchMore} />}
    </>
  );
}

function NextPage({ after, fetchMore }: { after: string | null; fetchMore: Loading["fetchMore"] }): ReactNode {
  const [ref, isNear] = useNear();
  const [error, setError] = useState<unknown>();
  const load = useCallback(() => fetchMore({ variables: { after } }).catch(setError), [after, fetchMore]);
  useEffect(() => {
    if (isNear) load();
  }, [isNear, load]);
  return <div ref={ref}>{error ? <Failure error={error} retry={load} /> : <Spinner />}</div>;
}
