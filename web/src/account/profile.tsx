import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import type { Upload } from "../api/files";
import { UpdateProfileDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useViewer } from "../api/site";
import { Form } from "../ui/Form";
import { Check, Field, LongField } from "../ui/fields";
import { useImagePicker } from "../ui/ImagePicker";
import { t } from "../ui/language";
import { announce } from "../ui/notices";
import { useForm } from "../ui/useForm";

export function EditProfile(): ReactNode {
  const me = useViewer().user;
  const form = useForm({ displayName: me.displayName, bio: me.bio, images: [] as Upload[], clearsAvatar: false }, "profile");
  const avatar = useImagePicker(form, t("Avatar"), 1);
  const navigate = useNavigate();
  async function submit({ displayName, bio, images, clearsAvatar }: typeof form.values): Promise<void> {
    const avatarImageId = images[0]?.id ?? (clearsAvatar ? null : undefined);
    await mutate(UpdateProfileDocument, { input: { displayName, bio, avatarImageId } });
    navigate(`/user/${me.username}`);
  }
  return (
    <Form of={form} submit={submit} label={t("Save")} tools={avatar.button} waiting={avatar.uploading}>
      <Field label={t("Name")} {...form.bind("displayName")} required />
      <LongField label={t("About you")} {...form.bind("bio")} />
      {avatar.previews || (me.avatarUrl && <Check label={t("Remove my picture")} {...form.bind("clearsAvatar")} />)}
    </Form>
  );
}

export function Username(): ReactNode {
  const form = useForm({ username: useViewer().user.username });
  const submit = (input: typeof form.values): Promise<void> => mutate(UpdateProfileDocument, { input }).then(() => announce(t("Saved.")));
  return (
    <Form of={form} submit={submit} label={t("Save")}>
      <Field
        label={t("Username")}
        hint={t("It can change once in 30 days. The old one then stops working, also for signing in.")}
        {...form.bind("username")}
        autoComplete="username"
        autoCapitalize="none"
        required
      />
    </Form>
  );
}
