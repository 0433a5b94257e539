import type { ReactNode } from "react";
import { Link } from "react-router";
import { TagsDocument } from "../api/generated";
import { useData } from "../api/useData";
import { t } from "../ui/language";
import { tagPath } from "./Body";

export function Trends(): ReactNode {
  const { data } = useData(TagsDocument, {});
  return (
    <>
      <TagCloud title={t("Trending")} tags={data?.trendingTags} />
      <TagCloud title={t("Tags that you follow")} tags={data?.viewer?.followedTags} />
    </>
  );
}

function TagCloud({ title, tags = [] }: { title: string; tags?: { id: string; name: string }[] }): ReactNode {
  if (tags.length === 0) return null;
  return (
    <section className="card stack" aria-label={title}>
      <h2>{title}</h2>
      <div className="row wrap">
        {tags.map(({ id, name }) => (
          <Link key={id} className="button shrink" to={tagPath(name)}>
            <span className="clip">#{name}</span>
          </Link>
        ))}
      </div>
    </section>
  );
}
