import { CloudOff, Wind } from "lucide-react";
import type { ReactNode } from "react";
import { explain } from "../api/errors";
import type { Loading } from "../api/useData";
import { Button } from "./Button";
import { t } from "./language";
import { Screen } from "./Screen";

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="state">
      <Wind />
      <p>{children}</p>
    </div>
  );
}

export function Failure({ error, retry }: { error: unknown; retry: () => Promise<unknown> }): ReactNode {
  return (
    <div className="state" role="alert">
      <CloudOff />
      <p>{explain(error)}</p>
      <Button action={retry}>{t("Try again")}</Button>
    </div>
  );
}

export function Spinner(): ReactNode {
  return (
    <div className="state">
      <div className="spinner" role="progressbar" aria-label={t("Loading")} />
    </div>
  );
}

export function NotFound(): ReactNode {
  return (
    <Screen title={t("Not found")}>
      <Empty>{t("This is not here, or no longer.")}</Empty>
    </Screen>
  );
}

/** Stands in for what a query has not brought. */
export function Pending({ result }: { result: Omit<Loading, "fetchMore"> }): ReactNode {
  if (result.loading) return <Spinner />;
  return result.error ? <Failure error={result.error} retry={() => result.refetch()} /> : <NotFound />;
}
