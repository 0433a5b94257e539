import type { CSSProperties, ReactNode } from "react";
import { Link } from "react-router";
import type { PersonFragment } from "../api/generated";
import { t } from "../ui/language";

type User = PersonFragment | null | undefined;

export function nameOf(user: { displayName: string } | null | undefined): string {
  return user?.displayName ?? t("Deleted account");
}

export function Avatar({ user }: { user: User }): ReactNode {
  const url = user?.avatar?.thumbnailUrl ?? user?.avatarUrl;
  if (url) return <img className="avatar" src={url} alt="" loading="lazy" referrerPolicy="no-referrer" />;
  const hue = [...(user?.username ?? "")].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
  const initial = new Intl.Segmenter()
    .segment(user?.displayName ?? "")
    .containing(0)
    ?.segment.toUpperCase();
  return <span className="avatar" style={{ "--hue": hue } as CSSProperties} data-initial={initial} aria-hidden />;
}

type Props = { user: User; detail: ReactNode; absent?: string; children?: ReactNode };

/** A name that leads to the profile, with a line below it, and children at the far end. `absent` stands in for a missing user. */
export function Person({ user, detail, absent = nameOf(null), children }: Props): ReactNode {
  return (
    <div className="row wrap person">
      <Avatar user={user} />
      <div className="grow lines">
        {user ? (
          <Link className="clip name" to={`/user/${user.username}`}>
            {user.displayName}
          </Link>
        ) : (
          <b className="clip">{absent}</b>
        )}
        <span className="muted clip">{detail}</span>
      </div>
      {children && <div className="row end">{children}</div>}
    </div>
  );
}
