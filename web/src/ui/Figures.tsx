import type { ReactNode } from "react";
import { locale } from "./language";

/** Takes each figure by its label. */
export function Figures({ of }: { of: Record<string, number | string> }): ReactNode {
  return (
    <dl className="figures">
      {Object.entries(of).map(([label, figure]) => (
        <div key={label}>
          <dt className="muted">{label}</dt>
          <dd>{figure.toLocaleString(locale)}</dd>
        </div>
      ))}
    </dl>
  );
}
