import { useQuery, useReactiveVar } from "@apollo/client/react";
import { type ReactNode, useEffect, useRef } from "react";
import { Link, Outlet, useLocation, useNavigationType } from "react-router";
import { offline } from "../api/client";
import { SiteDocument } from "../api/generated";
import { token } from "../api/session";
import { SiteContext } from "../api/site";
import { useLiveInbox } from "../inbox/live";
import { Dialog } from "../ui/Dialog";
import { t } from "../ui/language";
import lantern from "../ui/lantern.svg";
import { toast } from "../ui/notices";
import { Awaited } from "../ui/onDemand";
import { Pending } from "../ui/states";
import { Navigation } from "./Navigation";

export function Shell(): ReactNode {
  const site = useQuery(SiteDocument, { variables: { isSignedIn: !!token } });
  const { pathname } = useLocation();
  const goingBack = useNavigationType() === "POP";
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(pathname);
  useLiveInbox();
  useEffect(() => {
    const stays = goingBack || pathname === shownPath.current;
    shownPath.current = pathname;
    if (stays || main.current?.querySelector(".target:focus")) return;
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
          <Navigation />
        </header>
        <main ref={main} tabIndex={-1}>
          <Awaited attempt={pathname}>
            <Outlet />
          </Awaited>
        </main>
      </div>
      <Dialog />
      <Notices />
    </SiteContext>
  );
}

function Notices(): ReactNode {
  const isOffline = useReactiveVar(offline);
  const notice = useReactiveVar(toast);
  return (
    <div className="notices" role="status">
      {isOffline && <p>{t("The connection is lost. Reconnecting…")}</p>}
      {notice && <p className="text">{notice}</p>}
    </div>
  );
}
