import { type ReactNode, useEffect, useRef } from "react";
import { useLocation, useSearchParams } from "react-router";
import { FindUsersDocument, SearchDocument } from "../api/generated";
import { useData } from "../api/useData";
import { PersonRow } from "../people/Follow";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Empty } from "../ui/states";
import { PostCard } from "./PostCard";

export function Search(): ReactNode {
  const [params, setParams] = useSearchParams();
  const query = params.get("q")?.trim() ?? "";
  const input = useRef<HTMLInputElement>(null);
  const visit = useLocation().key;
  useEffect(() => {
    if (input.current) input.current.value = query;
  }, [query]);
  return (
    <Screen title={t("Search")}>
      <search>
        <form
          className="row"
          onSubmit={(event) => {
            event.preventDefault();
            setParams({ q: input.current?.value ?? "" });
          }}
        >
          <input ref={input} type="search" maxLength={100} aria-label={t("Search")} />
          <button type="submit" className="primary">
            {t("Search")}
          </button>
        </form>
      </search>
      {query ? <Results key={visit + query} query={query} /> : <Empty>{t("Find posts by their words, and people by their names.")}</Empty>}
    </Screen>
  );
}

function Results({ query }: { query: string }): ReactNode {
  const posts = useData(SearchDocument, { query }, { keepPlace: true });
  const people = useData(FindUsersDocument, { prefix: query }).data?.findUsers.nodes ?? [];
  return (
    <>
      {people.length > 0 && (
        <ul className="card rows">
          {people.map((user) => (
            <li key={user.id}>
              <PersonRow user={user} />
            </li>
          ))}
        </ul>
      )}
      <List result={posts} of={posts.data?.searchPosts} className="stack" empty={t("No post has all of these words.")}>
        {(post, edge) => <PostCard post={post} title={marked(edge.title)} body={marked(edge.snippet)} />}
      </List>
    </>
  );
}

function marked(fragments: { text: string; isMatch: boolean }[]): ReactNode {
  let offset = 0;
  return fragments.map(({ text, isMatch }) => {
    offset += text.length;
    return isMatch ? <mark key={offset}>{text}</mark> : text;
  });
}
