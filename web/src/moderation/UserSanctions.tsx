import { Eraser, Shield, UserCheck, UserX } from "lucide-react";
import type { ReactNode } from "react";
import { client } from "../api/client";
import {
  ProfileDocument,
  RemoveContentDocument,
  SetRoleDocument,
  type StandingFragment,
  SuspendDocument,
  UnsuspendDocument,
} from "../api/generated";
import { mutate } from "../api/mutate";
import { useRights } from "../api/site";
import { roles } from "../people/Badges";
import { forgetWriting } from "../people/relations";
import { closeDialog } from "../ui/Dialog";
import { Form } from "../ui/Form";
import { Check, Choice, Field, instantOf } from "../ui/fields";
import { t } from "../ui/language";
import { Action, Opener } from "../ui/menu";
import { useForm } from "../ui/useForm";
import { ReasonForm } from "./ReasonForm";

type Props = { user: StandingFragment };

/** A moderator's items in a menu about a person. */
export function UserSanctions({ user }: Props): ReactNode {
  const { isAdmin } = useRights();
  const name = `@${user.username}`;
  async function clear(reason: string): Promise<void> {
    await mutate(RemoveContentDocument, { input: { id: user.id, reason } });
    await client.query({ query: ProfileDocument, variables: { username: user.username }, fetchPolicy: "network-only" });
  }
  return (
    <>
      {user.isSuspended ? (
        <Action
          icon={UserCheck}
          label={t("Lift the suspension")}
          action={() => mutate(UnsuspendDocument, { input: { userId: user.id } })}
        />
      ) : (
        <Opener icon={UserX} label={t("Suspend {name}", { name })}>
          <Suspend user={user} />
        </Opener>
      )}
      <Opener icon={Eraser} label={t("Clear the profile")}>
        <ReasonForm
          label={t("Clear the profile")}
          hint={t("Their name, bio and picture will go, and they will be told this.")}
          required
          act={clear}
        />
      </Opener>
      {isAdmin && (
        <Opener icon={Shield} label={t("Change the role")}>
          <ChangeRole user={user} />
        </Opener>
      )}
    </>
  );
}

function Suspend({ user }: Props): ReactNode {
  const form = useForm({ reason: "", until: "", removeContent: false });
  async function submit(values: typeof form.values): Promise<void> {
    await mutate(SuspendDocument, { input: { userId: user.id, ...values, until: instantOf(values.until) } });
    if (values.removeContent) await forgetWriting(user, ["Post", "Comment"]);
    closeDialog(t("Done."));
  }
  return (
    <Form of={form} className="stack" submit={submit} label={t("Suspend")}>
      <Field label={t("Reason")} {...form.bind("reason")} />
      <Field label={t("Until")} hint={t("Leave it empty for no end.")} {...form.bind("until")} type="datetime-local" />
      <Check label={t("Remove all their posts and comments, for good")} {...form.bind("removeContent")} />
    </Form>
  );
}

function ChangeRole({ user }: Props): ReactNode {
  const form = useForm({ role: user.role });
  const submit = ({ role }: typeof form.values): Promise<void> =>
    mutate(SetRoleDocument, { input: { userId: user.id, role } }).then(() => closeDialog(t("Saved.")));
  return (
    <Form of={form} className="stack" submit={submit} label={t("Save")}>
      <Choice label={t("Role")} options={roles} {...form.bind("role")} />
    </Form>
  );
}
