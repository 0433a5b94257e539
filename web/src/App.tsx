import type { ReactNode } from "react";
import { Navigate, Outlet, Route, Routes, useLocation } from "react-router";
import { Traffic } from "./admin/Traffic";
import { token } from "./api/session";
import { Conversation } from "./inbox/Conversation";
import { Conversations } from "./inbox/Conversations";
import { Notifications } from "./inbox/Notifications";
import { CheckIn } from "./local/CheckIn";
import { Nearby } from "./local/Nearby";
import { Place } from "./local/Place";
import { Packet } from "./money/Packet";
import { SendPacket } from "./money/SendPacket";
import { Wallet } from "./money/Wallet";
import { EditProfile } from "./people/EditProfile";
import { Profile } from "./people/Profile";
import { SignIn } from "./people/SignIn";
import { Feed, Home, Posts } from "./posts/Home";
import { Search } from "./posts/Search";
import { Thread } from "./posts/Thread";
import { More, Shell } from "./Shell";
import { NotFound } from "./ui/states";

export function App(): ReactNode {
  const { pathname } = useLocation();
  return (
    <Routes>
      <Route element={<Shell />}>
        <Route element={<Home />}>
          <Route index element={token ? <Feed /> : <Navigate to="/newest" replace />} />
          <Route path="newest" element={<Posts key="newest" order="NEWEST" />} />
          <Route path="hot" element={<Posts key="hot" order="HOT" />} />
        </Route>
        <Route path="post/:id" element={<Thread />} />
        <Route path="search" element={<Search />} />
        <Route path="user/:username/:list?" element={<Profile />} />
        <Route path="packet/:id" element={<Packet />} />
        <Route path="places" element={<Nearby />} />
        <Route path="place/:id" element={<Place />} />
        <Route path="sign-in" element={<SignIn />} />
        <Route path="register" element={<SignIn registering />} />
        <Route path="more" element={<More />} />
        <Route element={token ? <Outlet /> : <Navigate to="/sign-in" state={pathname} replace />}>
          <Route path="notifications" element={<Notifications />} />
          <Route path="messages" element={<Conversations />} />
          <Route path="messages/:username" element={<Conversation />} />
          <Route path="send-packet" element={<SendPacket />} />
          <Route path="wallet/:list?" element={<Wallet />} />
          <Route path="check-in" element={<CheckIn />} />
          <Route path="profile" element={<EditProfile />} />
          <Route path="traffic" element={<Traffic />} />
        </Route>
        <Route path="*" element={<NotFound />} />
      </Route>
    </Routes>
  );
}
