import type { ReactNode } from "react";
import { Outlet, Route, Routes } from "react-router";
import { LedgerTotalsDocument } from "../api/generated";
import { useData } from "../api/useData";
import { useMoney } from "../money/amounts";
import { Figures } from "../ui/Figures";
import { t } from "../ui/language";
import { Screen, Tabs } from "../ui/Screen";
import { Pending } from "../ui/states";
import { ManagePlace } from "./ManagePlace";
import { Places } from "./Places";
import { Traffic } from "./Traffic";

export function Admin(): ReactNode {
  const tabbed = (
    <Screen title={t("Administration")}>
      <Tabs tabs={{ "/admin": t("Places"), "/admin/ledger": t("Ledger"), "/admin/traffic": t("Traffic") }} />
      <Outlet />
    </Screen>
  );
  return (
    <Routes>
      <Route path="place/:id" element={<ManagePlace />} />
      <Route element={tabbed}>
        <Route path="ledger" element={<Ledger />} />
        <Route path="traffic" element={<Traffic />} />
        <Route path="*" element={<Places />} />
      </Route>
    </Routes>
  );
}

function Ledger(): ReactNode {
  const result = useData(LedgerTotalsDocument, {});
  const { show } = useMoney();
  const totals = result.data?.ledgerTotals;
  if (!totals) return <Pending result={result} />;
  return (
    <section className="card stack">
      <Figures of={{ [t("Paid in")]: show(totals.credited) }} />
      <h2>{t("Where it is now")}</h2>
      <Figures
        of={{
          [t("In wallets")]: show(totals.inWallets),
          [t("In open packets")]: show(totals.inPackets),
          [t("Spent on vouchers")]: show(totals.spent),
          [t("Paid out")]: show(totals.debited),
          [t("Given up")]: show(totals.forfeited),
        }}
      />
    </section>
  );
}
