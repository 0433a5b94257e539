import type { ReactNode } from "react";
import { Route, Routes } from "react-router";
import { PinnedDocument } from "../api/generated";
import { useData } from "../api/useData";
import { PostList } from "../posts/PostCard";
import { t } from "../ui/language";
import { Screen, Tabs } from "../ui/Screen";
import { Log } from "./Log";
import { Reports } from "./Reports";
import { Users } from "./Users";
import { Words } from "./Words";

export function Moderation(): ReactNode {
  return (
    <Screen title={t("Moderation")}>
      <Tabs
        tabs={{
          "/moderation": t("Reports"),
          "/moderation/users": t("People"),
          "/moderation/pins": t("Pinned"),
          "/moderation/words": t("Words"),
          "/moderation/log": t("Log"),
        }}
      />
      <Routes>
        <Route path="users" element={<Users />} />
        <Route path="pins" element={<Pins />} />
        <Route path="words" element={<Words />} />
        <Route path="log" element={<Log />} />
        <Route path="*" element={<Reports />} />
      </Routes>
    </Screen>
  );
}

function Pins(): ReactNode {
  const result = useData(PinnedDocument, {});
  return <PostList result={result} of={result.data?.pinnedPosts} empty={t("Pin a post from its menu, and it leads the hot list.")} />;
}
