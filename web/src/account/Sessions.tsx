import type { ReactNode } from "react";
import { cache } from "../api/cache";
import { EndOtherSessionsDocument, EndSessionDocument, SessionsDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useData } from "../api/useData";
import { Button } from "../ui/Button";
import { dateTime } from "../ui/format";
import { List } from "../ui/List";
import { t } from "../ui/language";

async function end(id: string): Promise<void> {
  await mutate(EndSessionDocument, { id });
  cache.evict({ id: `Session:${id}` });
}

export function Sessions(): ReactNode {
  const result = useData(SessionsDocument, {});
  return (
    <>
      <Button action={() => mutate(EndOtherSessionsDocument, {}, [SessionsDocument])}>{t("Sign out everywhere else")}</Button>
      <List result={result} of={result.data?.viewer?.sessions}>
        {({ id, isCurrent, userAgent, address, lastUsedAt }) => (
          <div className="row">
            <span className="grow lines text">
              <b>{[address, dateTime(lastUsedAt)].filter(Boolean).join(" · ")}</b>
              <span className="muted">{userAgent}</span>
            </span>
            {isCurrent ? <span className="tag">{t("This device")}</span> : <Button action={() => end(id)}>{t("Sign out")}</Button>}
          </div>
        )}
      </List>
    </>
  );
}
