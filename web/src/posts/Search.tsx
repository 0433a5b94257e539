import { type ReactNode, useEffect, useRef, useState } from "react";
import { Link, useLocation, useParams, useSearchParams } from "react-router";
import { FindUsersDocument, SearchDocument, type SearchOrder } from "../api/generated";
import { useData } from "../api/useData";
import { PersonRow } from "../people/Follow";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Screen, Tabs } from "../ui/Screen";
import { Empty } from "../ui/states";
import { tagPath } from "../writing/Body";
import { Trends } from "../writing/Trends";
import { PostCard } from "./PostCard";

const peopleAbovePosts = 3;

export function Search(): ReactNode {
  const [params, setParams] = useSearchParams();
  const { list } = useParams();
  const query = params.get("q")?.trim() ?? "";
  const input = useRef<HTMLInputElement>(null);
  const visit = useLocation().key;
  useEffect(() => {
    if (input.current) input.current.value = query;
  }, [query]);
  const path = (list: string): string => `/search${list}?${params}`;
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
      {query ? (
        <>
          <Tabs tabs={{ [path("")]: t("Best"), [path("/newest")]: t("Newest"), [path("/people")]: t("People") }} />
          <div key={visit + query} className="stack">
            {!list && <Shortcuts query={query} peoplePath={path("/people")} />}
            {list === "people" ? <People prefix={query} /> : <Posts query={query} order={list ? "NEWEST" : "BEST"} />}
          </div>
        </>
      ) : (
        <>
          <Trends />
          <Empty>{t("Find posts by their words, and people by their names.")}</Empty>
        </>
      )}
    </Screen>
  );
}

/** The tag that was typed, and the first few people. */
function Shortcuts({ query, peoplePath }: { query: string; peoplePath: string }): ReactNode {
  const people = useData(FindUsersDocument, { prefix: query }).data?.findUsers.edges ?? [];
  const [, tag] = /^[#＃]([^\s#＃]+)[#＃]?$/.exec(query) ?? [];
  if (!tag && people.length === 0) return null;
  return (
    <ul className="card rows">
      {tag && (
        <li>
          <Link className="link text" to={tagPath(tag)}>
            #{tag}
          </Link>
        </li>
      )}
      {people.slice(0, peopleAbovePosts).map(({ node }) => (
        <li key={node.id}>
          <PersonRow user={node} />
        </li>
      ))}
      {people.length > peopleAbovePosts && (
        <li>
          <Link className="link" to={peoplePath}>
            {t("More people")}
          </Link>
        </li>
      )}
    </ul>
  );
}

function People({ prefix }: { prefix: string }): ReactNode {
  const result = useData(FindUsersDocument, { prefix }, { keepPlace: true });
  return (
    <List result={result} of={result.data?.findUsers} empty={t("Nobody has such a name.")}>
      {(user) => <PersonRow user={user} />}
    </List>
  );
}

function Posts(variables: { query: string; order: SearchOrder }): ReactNode {
  const result = useData(SearchDocument, variables, { keepPlace: true });
  return (
    <List result={result} of={result.data?.searchPosts} className="stack" empty={t("No post has all of these words.")}>
      {(post, edge) => <Match post={post} title={marked(edge.title)} body={marked(edge.snippet)} />}
    </List>
  );
}

/** A snippet is of the text that was found, so an edit since then shows the post itself. */
function Match(props: Parameters<typeof PostCard>[0]): ReactNode {
  const [editedAt] = useState(props.post.editedAt);
  return editedAt === props.post.editedAt ? <PostCard {...props} /> : <PostCard post={props.post} />;
}

function marked(fragments: { text: string; isMatch: boolean }[]): ReactNode {
  let offset = 0;
  return fragments.map(({ text, isMatch }) => {
    offset += text.length;
    return isMatch ? <mark key={offset}>{text}</mark> : text;
  });
}
