import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";
import { t } from "../ui/language";
import type { Binding } from "../ui/useForm";
import { type Suggestion, useSuggestions } from "./suggestions";

type Props = Binding<string> & {
  prompt: string;
  rows?: number;
  required?: boolean;
  autoFocus?: boolean;
  /** Enter sends, and nothing is suggested, since a message has no mentions or tags. */
  isChat?: boolean;
};

/** A text area that suggests people after an @, and tags after a #. */
export function TextBox({ prompt, value, onValue, isChat, ...props }: Props): ReactNode {
  const id = useId();
  const box = useRef<HTMLTextAreaElement>(null);
  const [caret, setCaret] = useState(0); // 0 while nothing is to be suggested
  const [chosen, setChosen] = useState(0);
  const { start, suggestions } = useSuggestions(isChat ? "" : value.slice(0, caret));
  const active = suggestions[chosen];

  function take({ text }: Suggestion): void {
    box.current?.setRangeText(`${text} `, start, caret, "end");
    onValue(box.current?.value ?? value);
    setCaret(0);
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    const isComposing = event.nativeEvent.isComposing || event.keyCode === 229; // Safari gives only the latter
    if (isComposing || event.shiftKey || event.ctrlKey || event.metaKey) return;
    const step = (by: number): void => setChosen((chosen + by + suggestions.length) % suggestions.length);
    const keys: Record<string, (() => void) | undefined> = active
      ? { ArrowDown: () => step(1), ArrowUp: () => step(-1), Enter: () => take(active), Tab: () => take(active), Escape: () => setCaret(0) }
      : { Enter: isChat ? () => box.current?.form?.requestSubmit() : undefined };
    if (keys[event.key]) event.preventDefault();
    keys[event.key]?.();
  }

  return (
    <div className="text-box">
      <textarea
        ref={box}
        aria-label={prompt}
        placeholder={prompt}
        enterKeyHint={isChat ? "send" : undefined}
        aria-autocomplete={isChat ? undefined : "list"}
        aria-controls={active && id}
        aria-activedescendant={active && `${id}-${chosen}`}
        value={value}
        onChange={({ currentTarget }) => {
          onValue(currentTarget.value);
          setCaret(currentTarget.selectionStart);
          setChosen(0);
        }}
        onSelect={({ currentTarget }) => setCaret((typedAt) => (typedAt === currentTarget.selectionStart ? typedAt : 0))}
        onBlur={() => setCaret(0)}
        onKeyDown={onKeyDown}
        {...props}
      />
      {active && (
        <div id={id} className="suggestions" role="listbox" aria-label={t("Suggestions")}>
          {suggestions.map((suggestion, i) => (
            <button
              key={suggestion.text}
              id={`${id}-${i}`}
              type="button"
              role="option"
              className="entry"
              tabIndex={-1}
              aria-selected={i === chosen}
              onMouseDown={(event) => event.preventDefault()} // so that the box keeps the focus
              onClick={() => take(suggestion)}
            >
              <b className="clip">{suggestion.text}</b> <span className="muted clip">{suggestion.detail}</span>
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
