// Changes to a cached list, for when fetching it again would cut it down to its first page.
import type { Reference } from "@apollo/client";
import { cache } from "./cache";

type Edge = { node: Reference };

/** The owner and the node are cache ids, such as `Post:ID`. A field holds one list for each value of its arguments. */
function changeEdges(owner: string, field: string, node: string, change: (others: Edge[], listName: string) => Edge[]): void {
  cache.modify<Record<string, { edges: Edge[] }>>({
    id: owner,
    fields: {
      [field]: (list, { storeFieldName }) => {
        const others = ("edges" in list ? list.edges : []).filter((edge) => edge.node.__ref !== node);
        return { ...list, edges: change(others, storeFieldName) };
      },
    },
  });
}

export function dropEdge(owner: string, field: string, node: string): void {
  changeEdges(owner, field, node, (others) => others);
}

/** Until the pages before it are loaded, an edge at the end stands after those that are. */
export function addEdge(owner: string, field: string, node: string, goesLast: (listName: string) => boolean): void {
  const edge = { __typename: `${node.split(":")[0]}Edge`, cursor: "", node: { __ref: node } };
  changeEdges(owner, field, node, (others, listName) => (goesLast(listName) ? [...others, edge] : [edge, ...others]));
}
