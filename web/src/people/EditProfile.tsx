import type { ReactNode } from "react";
import { useNavigate } from "react-router";
import { UpdateProfileDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { useSite } from "../api/site";
import { Field, Form, type Submit } from "../ui/forms";
import { useImagePicker } from "../ui/ImagePicker";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";

export function EditProfile(): ReactNode {
  const me = useSite().viewer?.user;
  const avatar = useImagePicker(t("Avatar"), 1);
  const navigate = useNavigate();
  const submit: Submit = async (field) => {
    await mutate(UpdateProfileDocument, { input: { displayName: field("name"), bio: field("bio"), avatarImageId: avatar.ids[0] } });
    navigate(`/user/${me?.username}`);
  };
  return (
    <Screen title={t("Edit profile")}>
      <Form submit={submit} label={t("Save")} tools={avatar.button} waiting={avatar.uploading}>
        <Field label={t("Name")} name="name" defaultValue={me?.displayName} required />
        <label className="field">
          {t("About you")}
          <textarea name="bio" defaultValue={me?.bio} />
        </label>
        {avatar.previews}
      </Form>
    </Screen>
  );
}
