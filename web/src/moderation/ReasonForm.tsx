import type { ReactNode } from "react";
import { closeDialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { t } from "../ui/language";
import { useForm } from "../ui/useForm";

type Props = { label: string; hint: string; required?: boolean; act: (reason: string) => Promise<unknown> };

/** Asks in a dialog why a moderator acts. */
export function ReasonForm({ label, act, ...props }: Props): ReactNode {
  const form = useForm({ reason: "" });
  return (
    <Form of={form} className="stack" label={label} submit={({ reason }) => act(reason).then(() => closeDialog(t("Done.")))}>
      <Field label={t("Reason")} {...form.bind("reason")} {...props} />
    </Form>
  );
}
