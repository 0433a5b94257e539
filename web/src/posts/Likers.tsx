import { type ReactNode, useState } from "react";
import { LikersDocument, type ReactionsFragment, ReactorsDocument } from "../api/generated";
import { useData } from "../api/useData";
import { PersonRow } from "../people/Follow";
import { Person } from "../people/Person";
import { Choice } from "../ui/fields";
import { List } from "../ui/List";
import { t } from "../ui/language";
import { Pages } from "../ui/Pages";

/** Who has liked a post or a comment, or has given it an emoji. */
export function Likers({ of: { id, reactions } }: { of: ReactionsFragment }): ReactNode {
  const [emoji, setEmoji] = useState("");
  const options = Object.fromEntries([["", t("Like")], ...reactions.map(({ emoji }) => [emoji, emoji])]);
  return (
    <>
      {reactions.length > 0 && <Choice compact label={t("Show")} options={options} value={emoji} onValue={setEmoji} />}
      {emoji ? <Reactors key={emoji} id={id} emoji={emoji} /> : <Hearts id={id} />}
    </>
  );
}

function Hearts({ id }: { id: string }): ReactNode {
  const result = useData(LikersDocument, { id });
  const [subject] = result.data?.nodes ?? [];
  return (
    <List result={result} of={subject && "likers" in subject ? subject.likers : null} className="rows" empty={t("Nobody yet.")}>
      {(user) => <PersonRow user={user} />}
    </List>
  );
}

function Reactors({ id, emoji }: { id: string; emoji: string }): ReactNode {
  return (
    <Pages
      query={ReactorsDocument}
      variables={{ id }}
      pick={({ nodes: [subject] }) => (subject && "reactions" in subject ? subject.reactions : []).find((of) => of.emoji === emoji)?.users}
      empty={t("Nobody yet.")}
    >
      {(user) => <Person key={user.id} user={user} detail={`@${user.username}`} />}
    </Pages>
  );
}
