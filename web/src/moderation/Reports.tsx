import { Check, X } from "lucide-react";
import type { ReactNode } from "react";
import { cache } from "../api/cache";
import { dropEdge } from "../api/edges";
import { type ReportStatus, ReportsDocument, type ReportsQuery, ResolveReportDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { nameOf, Person } from "../people/Person";
import { PersonMenu } from "../people/PersonMenu";
import { reportReasons } from "../people/Report";
import { Button } from "../ui/Button";
import { Choice } from "../ui/fields";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Opener } from "../ui/menu";
import { Time } from "../ui/Time";
import { useSearchChoice } from "../ui/useSearchChoice";
import { ReasonForm } from "./ReasonForm";
import { SubjectLink } from "./SubjectLink";

type Report = ReportsQuery["reports"]["edges"][number]["node"];

const statuses: Record<ReportStatus, string> = { OPEN: t("Waiting"), UPHELD: t("Upheld"), DISMISSED: t("Dismissed") };

export function Reports(): ReactNode {
  const [status, setStatus] = useSearchChoice("status", statuses, "OPEN");
  const result = useData(ReportsDocument, { status }, { keepPlace: true });
  return (
    <>
      <Choice compact label={t("Show")} options={statuses} value={status} onValue={setStatus} />
      <List result={result} of={result.data?.reports} className="stack" empty={t("No reports.")}>
        {(report) => <ReportCard report={report} />}
      </List>
    </>
  );
}

function ReportCard({ report }: { report: Report }): ReactNode {
  const { id, subject, user, complaints } = report;
  const removes = subject?.__typename === "Post" || subject?.__typename === "Comment";
  async function resolve(uphold: boolean, reason = ""): Promise<void> {
    await mutate(ResolveReportDocument, { input: { id, uphold, reason } });
    dropEdge("ROOT_QUERY", "reports", `Report:${id}`);
    if (uphold && removes) cache.evict({ id: `${subject.__typename}:${subject.id}` });
  }
  const hint = removes
    ? t("It will be removed, and its author will be told this.")
    : t("This only closes the report. To act on the person, use their menu.");
  return (
    <article className="card stack">
      <Person user={user} detail={<Time at={report.createdAt} />}>
        {user && <PersonMenu user={user} />}
      </Person>
      <blockquote className="text">{report.text}</blockquote>
      <SubjectLink of={subject} />
      <h2>{t("Complaints: {n}", { n: report.complaintCount })}</h2>
      <ul>
        {complaints.map(({ reporter, reason, note }, i) => (
          <li key={reporter?.id ?? i} className="text">
            <bdi>{nameOf(reporter)}</bdi> · <b>{reportReasons[reason]}</b> <span className="muted">{note}</span>
          </li>
        ))}
      </ul>
      {report.status === "OPEN" ? (
        <div className="row wrap">
          <Opener className="primary" icon={Check} label={t("Uphold")}>
            <ReasonForm label={t("Uphold")} hint={hint} act={(reason) => resolve(true, reason)} />
          </Opener>
          <Button action={() => resolve(false)}>
            <X /> {t("Dismiss")}
          </Button>
        </div>
      ) : (
        report.resolvedBy && <p className="muted text">{t("Decided by {name}", { name: report.resolvedBy.displayName })}</p>
      )}
    </article>
  );
}
