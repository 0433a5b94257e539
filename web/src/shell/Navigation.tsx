import {
  Bell,
  Bookmark,
  CalendarCheck,
  Ellipsis,
  Gift,
  House,
  Mail,
  MapPin,
  ScanLine,
  Search,
  Settings,
  Shield,
  Store,
  Wallet,
} from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { explain } from "../api/errors";
import { LogoutDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { changeSession } from "../api/session";
import { useRights, useSite } from "../api/site";
import { Avatar } from "../people/Person";
import { Button } from "../ui/Button";
import { forgetDrafts } from "../ui/drafts";
import { Entry } from "../ui/Entry";
import { t } from "../ui/language";
import { announce } from "../ui/notices";
import { Preferences } from "../ui/Preferences";
import { Screen } from "../ui/Screen";

export function Navigation(): ReactNode {
  const { viewer } = useSite();
  return (
    <>
      <nav aria-label={t("Main")}>
        <Entry to="/" also={["/newest", "/hot", "/featured"]} icon={House} label={t("Home")} />
        <Entry to="/search" also={["/tag"]} icon={Search} label={t("Search")} />
        <Entry to="/notifications" icon={Bell} label={t("Notifications")} badge={viewer?.unreadNotificationCount} />
        <Entry to="/messages" icon={Mail} label={t("Messages")} badge={viewer?.unreadMessageCount} />
        <div className="on-phone">
          <Entry to="/more" icon={Ellipsis} label={t("More")} />
        </div>
        <div className="on-desktop">
          <OtherEntries />
        </div>
      </nav>
      <div className="on-desktop account">
        <Footer />
      </div>
    </>
  );
}

/** What does not fit a phone's bar. */
export function More(): ReactNode {
  return (
    <Screen title={t("More")}>
      <div className="card stack">
        <div>
          <OtherEntries />
        </div>
        <Footer />
      </div>
    </Screen>
  );
}

function OtherEntries(): ReactNode {
  const { viewer } = useSite();
  const { isModerator, isCashier, isAdmin } = useRights();
  return (
    <>
      <Entry to="/send-packet" icon={Gift} label={t("Red packet")} />
      <Entry to="/wallet" icon={Wallet} label={t("Wallet")} />
      <Entry to="/places" icon={MapPin} label={t("Nearby")} />
      <Entry to="/check-in" icon={CalendarCheck} label={t("Check-in")} />
      {viewer && <Entry to="/saved" icon={Bookmark} label={t("Bookmarks")} />}
      {viewer && <Entry to="/account" icon={Settings} label={t("Account")} />}
      {isModerator && <Entry to="/moderation" icon={Shield} label={t("Moderation")} />}
      {isCashier && <Entry to="/till" icon={ScanLine} label={t("Till")} />}
      {isAdmin && <Entry to="/admin" icon={Store} label={t("Administration")} />}
    </>
  );
}

async function signOut(): Promise<void> {
  const logout = async (): Promise<null> => {
    await mutate(LogoutDocument, {});
    forgetDrafts();
    return null;
  };
  await changeSession(logout, "/").catch((error) => announce(t("You are still signed in. {cause}", { cause: explain(error) })));
}

function Footer(): ReactNode {
  const { viewer, site } = useSite();
  return (
    <div className="stack">
      <Preferences />
      {viewer ? (
        <div className="row">
          <Link className="row grow" to={`/user/${viewer.user.username}`}>
            <Avatar user={viewer.user} />
            <b className="clip">{viewer.user.displayName}</b>
          </Link>
          <Button className="quiet" action={signOut}>
            {t("Sign out")}
          </Button>
        </div>
      ) : (
        <Link className="button primary" to="/sign-in">
          {t("Sign in")}
        </Link>
      )}
      {site.hasPlayground && (
        <a className="muted" href="playground">
          {t("API playground")}
        </a>
      )}
    </div>
  );
}
