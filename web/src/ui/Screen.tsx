import type { ReactNode } from "react";
import { NavLink } from "react-router";
import { t } from "./language";

export function Screen({ title, aside, children }: { title: string; aside?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <>
      <title>{`${title} · ${t("Renao")}`}</title>
      <div className="row heading">
        <h1 className="grow text">{title}</h1>
        {aside}
      </div>
      {children}
    </>
  );
}

/** Takes each tab's label by its path. */
export function Tabs({ tabs }: { tabs: Record<string, string | false> }): ReactNode {
  return (
    <nav className="tabs" aria-label={t("Lists")}>
      {Object.entries(tabs).map(
        ([path, label]) =>
          label && (
            <NavLink key={path} to={path} end>
              {label}
            </NavLink>
          ),
      )}
    </nav>
  );
}
