import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { cache } from "../api/cache";
import { DeleteMessageDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { Report } from "../people/Report";
import { t } from "../ui/language";
import { Action } from "../ui/menu";

export function MessageActions({ id, isTheirs }: { id: string; isTheirs: boolean }): ReactNode {
  async function remove(): Promise<void> {
    await mutate(DeleteMessageDocument, { id });
    cache.evict({ id: `Message:${id}` });
  }
  return (
    <>
      <Action icon={Trash2} label={t("Delete for me")} asks={t("Delete this for good?")} action={remove} />
      {isTheirs && <Report id={id} />}
    </>
  );
}
