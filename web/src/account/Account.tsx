import { AtSign, Ban, Download, KeyRound, Lock, Mail, MonitorSmartphone, Trash2, UserPen, VolumeX } from "lucide-react";
import type { ReactNode } from "react";
import { Link, Route, Routes } from "react-router";
import { Entry } from "../ui/Entry";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { NotFound } from "../ui/states";
import { Email, Password } from "./credentials";
import { DeleteAccount, Export } from "./leaving";
import { Blocked, Muted, Privacy } from "./privacy";
import { EditProfile, Username } from "./profile";
import { Sessions } from "./Sessions";

const sections = [
  { path: "profile", icon: UserPen, title: t("Edit profile"), screen: <EditProfile /> },
  { path: "username", icon: AtSign, title: t("Username"), screen: <Username /> },
  { path: "email", icon: Mail, title: t("Email"), screen: <Email /> },
  { path: "password", icon: KeyRound, title: t("Password"), screen: <Password /> },
  { path: "sessions", icon: MonitorSmartphone, title: t("Devices"), screen: <Sessions /> },
  { path: "privacy", icon: Lock, title: t("Privacy and requests"), screen: <Privacy /> },
  { path: "blocked", icon: Ban, title: t("Blocked people"), screen: <Blocked /> },
  { path: "muted", icon: VolumeX, title: t("Muted people"), screen: <Muted /> },
  { path: "export", icon: Download, title: t("Your data"), screen: <Export /> },
  { path: "delete", icon: Trash2, title: t("Delete account"), screen: <DeleteAccount /> },
];

export function Account(): ReactNode {
  const index = (
    <Screen title={t("Account")}>
      <div className="card">
        {sections.map(({ path, icon, title }) => (
          <Entry key={path} to={`/account/${path}`} icon={icon} label={title} />
        ))}
      </div>
    </Screen>
  );
  const back = (
    <Link className="button" to="/account">
      {t("Back")}
    </Link>
  );
  return (
    <Routes>
      <Route index element={index} />
      {sections.map(({ path, title, screen }) => (
        <Route
          key={path}
          path={path}
          element={
            <Screen title={title} aside={back}>
              {screen}
            </Screen>
          }
        />
      ))}
      <Route path="*" element={<NotFound />} />
    </Routes>
  );
}
