import { type ReactNode, useState } from "react";
import { TrafficDocument } from "../api/generated";
import { useData } from "../api/useData";
import { useToday } from "../local/useToday";
import { Figures } from "../ui/Figures";
import { Choice } from "../ui/fields";
import { addDays, compact, day } from "../ui/format";
import { t } from "../ui/language";
import { Pending } from "../ui/states";

const series = { uniqueVisitors: t("Visitors"), activeUsers: t("Active users"), postViews: t("Post views") };
const spans = Object.fromEntries([7, 30, 90].map((n) => [n, t("Last {n} days", { n })]));

type Series = keyof typeof series;

export function Traffic(): ReactNode {
  const result = useToday();
  const today = result.data?.viewer?.today;
  const [span, setSpan] = useState("30");
  const [shown, setShown] = useState<Series>("uniqueVisitors");
  return (
    <>
      <div className="pair">
        <Choice label={t("Period")} options={spans} value={span} onValue={setSpan} />
        <Choice label={t("Chart")} options={series} value={shown} onValue={setShown} />
      </div>
      {today ? <Report from={addDays(today, 1 - Number(span))} to={today} shown={shown} /> : <Pending result={result} />}
    </>
  );
}

function Report({ from, to, shown }: { from: string; to: string; shown: Series }): ReactNode {
  const result = useData(TrafficDocument, { from, to });
  const traffic = result.data?.traffic;
  if (!traffic) return <Pending result={result} />;
  const peak = Math.max(1, ...traffic.days.map((of) => of[shown]));
  const step = Math.max(2, 10 ** Math.floor(Math.log10(peak))); // so that the top and its half are round numbers
  const top = Math.ceil(peak / step) * step;
  const short = (date: string): string => day(date, { month: "short", day: "numeric" });
  return (
    <section className="card stack">
      <Figures
        of={{
          [series.uniqueVisitors]: traffic.uniqueVisitors,
          [series.activeUsers]: traffic.activeUsers,
          [series.postViews]: traffic.days.reduce((sum, of) => sum + of.postViews, 0),
        }}
      />
      <div className="chart muted">
        <div className="scale" aria-hidden>
          <span>{compact(top)}</span>
          <span>{compact(top / 2)}</span>
          <span>0</span>
        </div>
        <ol aria-label={series[shown]}>
          {traffic.days.map((of) => (
            <li key={of.date} title={`${short(of.date)}: ${of[shown]}`} style={{ height: `${(100 * of[shown]) / top}%` }}>
              <span className="unseen">{`${short(of.date)}: ${of[shown]}`}</span>
            </li>
          ))}
        </ol>
        <div className="row dates" aria-hidden>
          {short(from)} <span className="end">{short(to)}</span>
        </div>
      </div>
    </section>
  );
}
