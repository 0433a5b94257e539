import { Flag } from "lucide-react";
import type { ReactNode } from "react";
import { ReportDocument, type ReportReason } from "../api/generated";
import { mutate } from "../api/mutate";
import { closeDialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Choice, LongField } from "../ui/fields";
import { t } from "../ui/language";
import { Opener } from "../ui/menu";
import { useForm } from "../ui/useForm";

export const reportReasons: Record<ReportReason, string> = {
  SPAM: t("Spam"),
  ABUSE: t("Abuse"),
  ILLEGAL: t("Against the law"),
  OTHER: t("Something else"),
};

/** A menu's item, for a post, a comment, a user or a message. */
export function Report({ id }: { id: string }): ReactNode {
  return (
    <Opener icon={Flag} label={t("Report")}>
      <ReportForm id={id} />
    </Opener>
  );
}

function ReportForm({ id }: { id: string }): ReactNode {
  const form = useForm({ reason: "SPAM" as ReportReason, note: "" }, `report.${id}`);
  async function submit(input: typeof form.values): Promise<void> {
    await mutate(ReportDocument, { input: { id, ...input } });
    closeDialog(t("Thank you. A moderator will look at it."));
  }
  return (
    <Form of={form} className="stack" submit={submit} label={t("Report")}>
      <Choice label={t("Reason")} options={reportReasons} {...form.bind("reason")} />
      <LongField label={t("What should moderators know?")} {...form.bind("note")} />
    </Form>
  );
}
