import { skipToken, useQuery } from "@apollo/client/react";
import { Plus, X } from "lucide-react";
import { type ReactNode, useRef, useState } from "react";
import { SuggestUsersDocument } from "../api/generated";
import { Field } from "../ui/fields";
import { t } from "../ui/language";
import type { Binding } from "../ui/useForm";

export type Picked = { id: string; username: string };

/** Finds people by name, and collects them. */
export function PeoplePicker({ label, name, value, onValue }: Binding<Picked[]> & { label: string }): ReactNode {
  const [typed, setTyped] = useState("");
  const input = useRef<HTMLInputElement>(null);
  const prefix = typed.trim();
  const { data } = useQuery(SuggestUsersDocument, prefix ? { variables: { prefix }, fetchPolicy: "no-cache" } : skipToken);
  const found = (prefix ? (data?.findUsers.nodes ?? []) : []).filter((user) => !value.some(({ id }) => id === user.id));

  function change(picked: Picked[]): void {
    onValue(picked.map(({ id, username }) => ({ id, username })));
    setTyped("");
    input.current?.focus();
  }

  return (
    <div className="stack">
      <Field
        ref={input}
        label={label}
        name={name}
        type="search"
        placeholder={t("Type a name")}
        maxLength={64}
        autoComplete="off"
        value={typed}
        onValue={setTyped}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.nativeEvent.isComposing) return;
          event.preventDefault(); // it would send the form
          if (found[0]) change([...value, found[0]]);
        }}
      />
      {found.length > 0 && (
        <div className="suggestions">
          {found.map((user) => (
            <button key={user.id} type="button" className="entry" onClick={() => change([...value, user])}>
              <Plus /> <b className="clip">@{user.username}</b> <span className="muted clip">{user.displayName}</span>
            </button>
          ))}
        </div>
      )}
      {value.length > 0 && (
        <div className="row wrap">
          {value.map(({ id, username }) => (
            <button
              key={id}
              type="button"
              className="shrink"
              aria-label={t("Remove {name}", { name: `@${username}` })}
              onClick={() => change(value.filter((user) => user.id !== id))}
            >
              <span className="clip">@{username}</span> <X />
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
