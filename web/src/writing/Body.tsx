import type { ReactNode } from "react";
import { Link } from "react-router";
import type { PartFragment } from "../api/generated";

type Part = Partial<PartFragment> & { text: string };

export function tagPath(name: string): string {
  return `/tag/${encodeURIComponent(name)}`;
}

export function plainText(parts: PartFragment[]): string {
  return parts.map(({ text }) => text).join("");
}

export function OutsideLink({ url, children }: { url: string; children: ReactNode }): ReactNode {
  return (
    <a className="link" href={url} target="_blank" rel="noreferrer nofollow ugc">
      {children}
    </a>
  );
}

/** A user's text, in which only what the server has marked is a link. */
export function Body({ parts }: { parts: Part[] }): ReactNode {
  let offset = 0;
  return parts.map(({ text, url, user, tag }) => {
    offset += text.length;
    const path = (user && `/user/${user.username}`) || (tag && tagPath(tag.name));
    if (url) {
      return (
        <OutsideLink key={offset} url={url}>
          {text}
        </OutsideLink>
      );
    }
    return path ? (
      <Link key={offset} className="link" to={path}>
        {text}
      </Link>
    ) : (
      text
    );
  });
}
