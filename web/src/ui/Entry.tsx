import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { compact } from "./format";

type Props = { to: string; also?: string[]; icon: LucideIcon; label: string; badge?: number };

/** A link in a list of places to go. */
export function Entry({ to, also = [], icon: Icon, label, badge = 0 }: Props): ReactNode {
  const section = `/${useLocation().pathname.split("/")[1]}`;
  return (
    <Link className="entry" to={to} aria-current={[to, ...also].includes(section) && "page"}>
      <Icon />
      <span>{label}</span> {badge > 0 && <b className="badge">{compact(badge)}</b>}
    </Link>
  );
}
