import type { ReactNode } from "react";
import { ago, dateTime } from "./format";

export function Time({ at }: { at: string }): ReactNode {
  return (
    <time className="muted" dateTime={at} title={dateTime(at)}>
      {ago(at)}
    </time>
  );
}
