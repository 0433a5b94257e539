import type { ReactNode } from "react";
import { Field } from "../ui/fields";
import { t } from "../ui/language";
import type { Binding } from "../ui/useForm";

export function OwnPassword(binding: Binding<string>): ReactNode {
  return <Field label={t("Your password")} {...binding} type="password" autoComplete="current-password" required />;
}

export function NewPassword(binding: Binding<string>): ReactNode {
  return (
    <Field label={t("New password")} hint={t("At least 8 characters.")} {...binding} type="password" autoComplete="new-password" required />
  );
}
