import { useQuery, useReactiveVar } from "@apollo/client/react";
import { Bell, CalendarCheck, ChartColumn, Ellipsis, Gift, House, type LucideIcon, Mail, MapPin, Search, Wallet } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { Link, Outlet, useLocation, useNavigationType } from "react-router";
import { offline } from "./api/client";
import { LogoutDocument, SiteDocument } from "./api/generated";
import { mutate } from "./api/mutate";
import { setToken } from "./api/session";
import { SiteContext, useSite } from "./api/site";
import { useLiveInbox } from "./inbox/live";
import { Avatar } from "./people/Person";
import { compact } from "./ui/format";
import { Button, toast } from "./ui/forms";
import { t } from "./ui/language";
import lantern from "./ui/lantern.svg";
import { Preferences } from "./ui/Preferences";
import { Screen } from "./ui/Screen";
import { Pending } from "./ui/states";

export function Shell(): ReactNode {
  const site = useQuery(SiteDocument);
  const isOffline = useReactiveVar(offline);
  const notice = useReactiveVar(toast);
  const { pathname } = useLocation();
  const goingBack = useNavigationType() === "POP";
  const main = useRef<HTMLElement>(null);
  useLiveInbox();
  useEffect(() => {
    if (goingBack || !pathname) return;
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [pathname, goingBack]);

  if (!site.data) return <Pending result={site} />;
  return (
    <SiteContext value={site.data}>
      <div className="shell">
        <header className="sidebar">
          <button type="button" className="skip primary" onClick={() => main.current?.focus()}>
            {t("Skip to content")}
          </button>
          <Link className="brand" to="/">
            <img src={lantern} alt="" />
            {t("Renao")}
          </Link>
          <nav aria-label={t("Main")}>
            <Entry to="/" also={["/newest", "/hot"]} icon={House} label={t("Home")} />
            <Entry to="/search" icon={Search} label={t("Search")} />
            <Entry to="/notifications" icon={Bell} label={t("Notifications")} badge={site.data.viewer?.unreadNotificationCount} />
            <Entry to="/messages" icon={Mail} label={t("Messages")} badge={site.data.viewer?.unreadMessageCount} />
            <div className="on-phone">
              <Entry to="/more" icon={Ellipsis} label={t("More")} />
            </div>
            <div className="on-desktop">
              <OtherEntries />
            </div>
          </nav>
          <div className="on-desktop account">
            <Account />
          </div>
        </header>
        <main ref={main} tabIndex={-1}>
          <Outlet />
        </main>
      </div>
      <div className="notices" role="status">
        {isOffline && <p>{t("The connection is lost. Reconnecting…")}</p>}
        {notice && <p>{notice}</p>}
      </div>
    </SiteContext>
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
        <Account />
      </div>
    </Screen>
  );
}

function OtherEntries(): ReactNode {
  return (
    <>
      <Entry to="/send-packet" icon={Gift} label={t("Red packet")} />
      <Entry to="/wallet" icon={Wallet} label={t("Wallet")} />
      <Entry to="/places" icon={MapPin} label={t("Nearby")} />
      <Entry to="/check-in" icon={CalendarCheck} label={t("Check-in")} />
      {useSite().viewer?.user.role === "ADMIN" && <Entry to="/traffic" icon={ChartColumn} label={t("Traffic")} />}
    </>
  );
}

type EntryProps = { to: string; also?: string[]; icon: LucideIcon; label: string; badge?: number };

function Entry({ to, also = [], icon: Icon, label, badge = 0 }: EntryProps): ReactNode {
  const section = `/${useLocation().pathname.split("/")[1]}`;
  return (
    <Link className="entry" to={to} aria-current={[to, ...also].includes(section) && "page"}>
      <Icon />
      <span>{label}</span> {badge > 0 && <b className="badge">{compact(badge)}</b>}
    </Link>
  );
}

function Account(): ReactNode {
  const me = useSite().viewer?.user;
  const signOut = (): Promise<unknown> => mutate(LogoutDocument, {}).finally(() => setToken(null));
  return (
    <div className="stack">
      <Preferences />
      {me ? (
        <div className="row">
          <Link className="row grow" to={`/user/${me.username}`}>
            <Avatar user={me} />
            <b className="clip">{me.displayName}</b>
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
      <a className="muted" href="playground">
        {t("API playground")}
      </a>
    </div>
  );
}
