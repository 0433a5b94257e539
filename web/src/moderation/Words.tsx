import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { AddWordsDocument, RemoveWordsDocument, WordsDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { Button } from "../ui/Button";
import { Form } from "../ui/Form";
import { Check, Choice, LongField } from "../ui/fields";
import { t } from "../ui/language";
import { announce } from "../ui/notices";
import { Pages } from "../ui/Pages";
import { useForm } from "../ui/useForm";

const lists = { masked: t("Words that are masked in new text"), allowed: t("Exceptions, which are left alone") };

export function Words(): ReactNode {
  const [list, setList] = useState<keyof typeof lists>("masked");
  const [changes, setChanges] = useState(0);
  const form = useForm({ words: "", removes: false }, `words.${list}`);
  const allowed = list === "allowed";

  async function change(words: string[], removes: boolean): Promise<void> {
    await mutate(removes ? RemoveWordsDocument : AddWordsDocument, { input: { words, allowed } });
    setChanges((n) => n + 1);
    announce(t("Saved."));
  }
  const submit = ({ words, removes }: typeof form.values): Promise<void> =>
    change(
      words
        .split(/[\n,，、;；]/)
        .map((word) => word.trim())
        .filter(Boolean),
      removes,
    );

  return (
    <>
      <Choice label={t("List")} options={lists} value={list} onValue={setList} />
      <Form of={form} submit={submit} label={form.values.removes ? t("Remove") : t("Add")}>
        <LongField label={t("Words, one to a line")} {...form.bind("words")} required />
        <Check label={t("Take these off the list")} {...form.bind("removes")} />
      </Form>
      <div className="row wrap">
        <Pages
          key={list + changes}
          query={WordsDocument}
          variables={{ allowed }}
          pick={(data) => data.sensitiveWords}
          empty={t("The list is empty.")}
        >
          {(word) => (
            <Button key={word} className="shrink" aria-label={t("Remove {name}", { name: word })} action={() => change([word], true)}>
              <span className="clip">{word}</span> <X />
            </Button>
          )}
        </Pages>
      </div>
    </>
  );
}
