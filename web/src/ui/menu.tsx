import { Ellipsis, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "./Button";
import { closeDialog, openDialog } from "./Dialog";
import { t } from "./language";

/** A button that opens its children as a list of actions. */
export function Menu({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const open = (): void => openDialog(title, <div className="menu">{children}</div>);
  return (
    <button type="button" className="quiet" aria-label={t("Options")} aria-haspopup="dialog" onClick={open}>
      <Ellipsis />
    </button>
  );
}

type Item = { icon: LucideIcon; label: string };

/** Acts, closes the menu and says so. */
export function Action({
  icon: Icon,
  label,
  action,
  asks,
  done,
}: Item & { action: () => Promise<unknown>; asks?: string; done?: string }): ReactNode {
  return (
    <Button className="entry" asks={asks} action={() => action().then(() => closeDialog(done ?? t("Done.")))}>
      <Icon /> {label}
    </Button>
  );
}

/** Opens its children in a dialog. Without a class it is an item of a menu. */
export function Opener({
  icon: Icon,
  label,
  className = "entry",
  children,
}: Item & { className?: string; children: ReactNode }): ReactNode {
  return (
    <button type="button" className={className} aria-haspopup="dialog" onClick={() => openDialog(label, children)}>
      <Icon /> {label}
    </button>
  );
}
