import type { ReactNode } from "react";
import { Navigate, Outlet, Route, Routes, useLocation } from "react-router";
import { token } from "./api/session";
import { type Rights, useRights, useSite } from "./api/site";
import { SignIn } from "./entry/SignIn";
import { Conversation, EndedConversation } from "./inbox/Conversation";
import { Conversations } from "./inbox/Conversations";
import { Notifications } from "./inbox/Notifications";
import { CheckIn } from "./local/CheckIn";
import { Packet } from "./money/Packet";
import { SendPacket } from "./money/SendPacket";
import { Wallet } from "./money/Wallet";
import { Profile } from "./people/Profile";
import { Featured, Feed, Home, Posts } from "./posts/Home";
import { Saved } from "./posts/Saved";
import { Search } from "./posts/Search";
import { CommentInContext, Thread } from "./posts/Thread";
import { More } from "./shell/Navigation";
import { Shell } from "./shell/Shell";
import { onDemand } from "./ui/onDemand";
import { NotFound } from "./ui/states";
import { Tag } from "./writing/Tag";

const Account = onDemand(() => import("./account/Account"), "Account");
const Admin = onDemand(() => import("./admin/Admin"), "Admin");
const Forgotten = onDemand(() => import("./entry/Forgotten"), "Forgotten");
const MailedLink = onDemand(() => import("./entry/MailedLink"), "MailedLink");
const Moderation = onDemand(() => import("./moderation/Moderation"), "Moderation");
const Nearby = onDemand(() => import("./local/Nearby"), "Nearby");
const PhoneSignIn = onDemand(() => import("./entry/PhoneSignIn"), "PhoneSignIn");
const Place = onDemand(() => import("./local/Place"), "Place");
const Till = onDemand(() => import("./admin/Till"), "Till");

export function App(): ReactNode {
  return (
    <Routes>
      <Route element={<Shell />}>
        <Route element={<ForVisitors />}>
          <Route path="sign-in" element={<SignIn key="sign-in" />} />
          <Route path="register" element={<SignIn key="register" registering />} />
          <Route path="phone" element={<PhoneSignIn />} />
        </Route>
        <Route path="forgotten" element={<Forgotten />} />
        <Route path="more" element={<More />} />
        <Route element={<ForReaders />}>
          <Route element={<Home />}>
            <Route index element={token ? <Feed /> : <Navigate to="/newest" replace />} />
            <Route path="newest" element={<Posts key="newest" order="NEWEST" />} />
            <Route path="hot" element={<Posts key="hot" order="HOT" />} />
            <Route path="featured" element={<Featured />} />
          </Route>
          <Route path="post/:id" element={<Thread />} />
          <Route path="comment/:id" element={<CommentInContext />} />
          <Route path="search/:list?" element={<Search />} />
          <Route path="tag/:name" element={<Tag />} />
          <Route path="user/:username/:list?" element={<Profile />} />
          <Route path="packet/:id" element={<Packet />} />
          <Route path="places" element={<Nearby />} />
          <Route path="place/:id" element={<Place />} />
        </Route>
        <Route element={<ForUsers />}>
          <Route path="notifications" element={<Notifications />} />
          <Route path="messages" element={<Conversations />} />
          <Route path="messages/:username" element={<Conversation />} />
          <Route path="messages/ended/:id" element={<EndedConversation />} />
          <Route path="saved/:list?" element={<Saved />} />
          <Route path="send-packet" element={<SendPacket />} />
          <Route path="wallet/:list?" element={<Wallet />} />
          <Route path="check-in" element={<CheckIn />} />
          <Route path="account/*" element={<Account />} />
          <Route path="moderation/*" element={<Only right="isModerator" screen={<Moderation />} />} />
          <Route path="admin/*" element={<Only right="isAdmin" screen={<Admin />} />} />
          <Route path="till" element={<Only right="isCashier" screen={<Till />} />} />
        </Route>
        <Route path="*" element={<Elsewhere />} />
      </Route>
    </Routes>
  );
}

function ForVisitors(): ReactNode {
  return token ? <Navigate to="/" replace /> : <Outlet />;
}

function ForReaders(): ReactNode {
  return useSite().site.isMembersOnly ? <ForUsers /> : <Outlet />;
}

function ForUsers(): ReactNode {
  const { pathname, search } = useLocation();
  return token ? <Outlet /> : <Navigate to="/sign-in" state={pathname + search} replace />;
}

function Only({ right, screen }: { right: keyof Rights; screen: ReactNode }): ReactNode {
  return useRights()[right] ? screen : <NotFound />;
}

/** A mailed link ends in #activate=TOKEN or #reset=TOKEN, which no route can match. */
function Elsewhere(): ReactNode {
  const [, kind, secret = ""] = /^\/(activate|reset)=(.*)$/.exec(useLocation().pathname) ?? [];
  return kind ? <MailedLink key={secret} isReset={kind === "reset"} secret={secret} /> : <NotFound />;
}
