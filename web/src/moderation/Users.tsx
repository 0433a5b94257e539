import { type ReactNode, useState } from "react";
import { FindUsersDocument, type StandingFragment, UsersDocument, type UsersQueryVariables } from "../api/generated";
import { useData } from "../api/useData";
import { Badges, roles } from "../people/Badges";
import { Person } from "../people/Person";
import { PersonMenu } from "../people/PersonMenu";
import { Choice, Field } from "../ui/fields";
import { List } from "../ui/List";
import { t } from "../ui/language";

const filters = { all: {}, suspended: { isSuspended: true }, moderators: { role: "MODERATOR" }, admins: { role: "ADMIN" } } as const;
const labels = { all: t("Newest first"), suspended: t("Suspended"), moderators: roles.MODERATOR, admins: roles.ADMIN };

export function Users(): ReactNode {
  const [name, setName] = useState("");
  const [filter, setFilter] = useState<keyof typeof filters>("all");
  return (
    <>
      <div className="pair">
        <Field label={t("Find by name")} type="search" maxLength={64} value={name} onValue={setName} />
        <Choice label={t("Show")} options={labels} value={filter} onValue={setFilter} disabled={!!name.trim()} />
      </div>
      {name.trim() ? <Found prefix={name.trim()} /> : <Filtered key={filter} {...filters[filter]} />}
    </>
  );
}

function Found(variables: { prefix: string }): ReactNode {
  const result = useData(FindUsersDocument, variables);
  return (
    <List result={result} of={result.data?.findUsers} empty={t("Nobody has such a name.")}>
      {row}
    </List>
  );
}

function Filtered(variables: UsersQueryVariables): ReactNode {
  const result = useData(UsersDocument, variables);
  return (
    <List result={result} of={result.data?.users} empty={t("Nobody yet.")}>
      {row}
    </List>
  );
}

function row(user: StandingFragment): ReactNode {
  return (
    <>
      <Person user={user} detail={`@${user.username}`}>
        <PersonMenu user={user} />
      </Person>
      <p className="row wrap badges">
        <Badges user={user} />
      </p>
    </>
  );
}
