import { type ComponentProps, type ReactNode, useId } from "react";

type Controlled<Tag extends "input" | "select" | "textarea", T> = Omit<ComponentProps<Tag>, "value" | "onChange"> & {
  label: string;
  value: T;
  onValue: (value: T) => void;
};

export function Field({ label, hint, onValue, ...props }: Controlled<"input", string> & { hint?: string }): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input id={id} aria-describedby={hint && `${id}-hint`} onChange={(event) => onValue(event.currentTarget.value)} {...props} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function LongField({ label, onValue, ...props }: Controlled<"textarea", string>): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <textarea id={id} onChange={(event) => onValue(event.currentTarget.value)} {...props} />
    </div>
  );
}

type ChoiceProps<T extends string> = Controlled<"select", T> & {
  options: Partial<Record<NoInfer<T>, string>>;
  /** Leaves the label to screen readers. */
  compact?: boolean;
};

export function Choice<T extends string>({ label, options, compact, onValue, ...props }: ChoiceProps<T>): ReactNode {
  const id = useId();
  return (
    <div className={compact ? "compact" : "field"}>
      <label htmlFor={id} className={compact ? "unseen" : ""}>
        {label}
      </label>
      <select id={id} onChange={(event) => onValue(event.currentTarget.value as T)} {...props}>
        {Object.entries<string | undefined>(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Check({ label, value, onValue, ...props }: Controlled<"input", boolean>): ReactNode {
  return (
    <label className="row">
      <input type="checkbox" checked={value} onChange={(event) => onValue(event.currentTarget.checked)} {...props} />
      {label}
    </label>
  );
}

/** Turns the value of a datetime-local field, which is in the browser's zone, into the API's. */
export function instantOf(local: string): string | null {
  return local ? new Date(local).toISOString() : null;
}
