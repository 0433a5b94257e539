import type { ReactNode } from "react";
import type { PersonFragment } from "../api/generated";
import { useSite } from "../api/site";
import { Menu } from "../ui/menu";
import { onDemand } from "../ui/onDemand";

const PersonActions = onDemand(() => import("./PersonActions"), "PersonActions");

export function PersonMenu({ user }: { user: PersonFragment }): ReactNode {
  const { viewer } = useSite();
  if (!viewer || viewer.user.id === user.id) return null;
  return (
    <Menu title={user.displayName}>
      <PersonActions username={user.username} inFull />
    </Menu>
  );
}
