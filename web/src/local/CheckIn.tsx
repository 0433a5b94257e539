import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { CheckInDaysDocument, CheckInDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { Button } from "../ui/Button";
import { addDays, day } from "../ui/format";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { Pending } from "../ui/states";
import { useToday } from "./useToday";

export function CheckIn(): ReactNode {
  const result = useToday();
  const viewer = result.data?.viewer;
  if (!viewer) return <Pending result={result} />;
  return (
    <Screen title={t("Check-in")}>
      <section className="card row red" aria-live="polite">
        <p className="grow lines">
          {t("Days in a row")} <b className="amount">{viewer.checkInStreak}</b>
        </p>
        <Button aria-disabled={viewer.isCheckedIn} action={() => mutate(CheckInDocument, {}, [CheckInDaysDocument])}>
          {viewer.isCheckedIn ? t("See you tomorrow") : t("Check in")}
        </Button>
      </section>
      <Calendar key={viewer.today} today={viewer.today} />
    </Screen>
  );
}

const firstOf = (date: string): string => `${date.slice(0, 8)}01`;

function Calendar({ today }: { today: string }): ReactNode {
  const [first, setFirst] = useState(firstOf(today));
  const result = useData(CheckInDaysDocument, { year: Number(first.slice(0, 4)), month: Number(first.slice(5, 7)) });
  const marked = result.data?.viewer?.checkInDays;
  const monday = addDays(first, -((new Date(first).getUTCDay() + 6) % 7));
  const dates = Array.from({ length: 42 }, (_, i) => addDays(monday, i)).filter((date) => firstOf(date) <= first);
  return (
    <section className="card stack">
      <div className="row">
        <h2 className="grow">{day(first, { year: "numeric", month: "long" })}</h2>
        <button type="button" aria-label={t("Previous month")} onClick={() => setFirst(firstOf(addDays(first, -1)))}>
          <ChevronLeft />
        </button>
        <button type="button" aria-label={t("Next month")} onClick={() => setFirst(firstOf(addDays(first, 31)))}>
          <ChevronRight />
        </button>
      </div>
      {marked ? (
        <div className="calendar">
          {dates.slice(0, 7).map((date) => (
            <span key={date} className="muted" aria-hidden>
              {day(date, { weekday: "short" })}
            </span>
          ))}
          {dates.map((date) =>
            date < first ? (
              <span key={`before ${date}`} />
            ) : (
              <time
                key={`day ${date}`}
                dateTime={date}
                className={marked.includes(date) ? "red" : ""}
                aria-current={date === today && "date"}
              >
                {Number(date.slice(8))}
                {marked.includes(date) && <span className="unseen">{t("Checked in")}</span>}
              </time>
            ),
          )}
        </div>
      ) : (
        <Pending result={result} />
      )}
    </section>
  );
}
