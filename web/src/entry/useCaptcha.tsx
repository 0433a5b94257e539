import { RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { causeOf } from "../api/errors";
import { type CaptchaInput, CreateCaptchaDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { Button } from "../ui/Button";
import { Field } from "../ui/fields";
import { t } from "../ui/language";

type Captcha = {
  /** Makes a call with the answer, if there is a picture, and shows one if the call asks for it. */
  guard: <T>(call: (captcha: CaptchaInput | null) => Promise<T>) => Promise<T>;
  field: ReactNode;
};

export function useCaptcha(): Captcha {
  const [picture, setPicture] = useState<{ id: string; imageUrl: string } | null>(null);
  const [answer, setAnswer] = useState("");

  async function renew(): Promise<void> {
    setPicture((await mutate(CreateCaptchaDocument, {})).captcha);
    setAnswer("");
  }

  async function guard<T>(call: (captcha: CaptchaInput | null) => Promise<T>): Promise<T> {
    try {
      const result = await call(picture && { id: picture.id, answer });
      setPicture(null);
      return result;
    } catch (error) {
      if (picture || causeOf(error).code === "CAPTCHA_REQUIRED") await renew(); // one is good for one attempt
      throw error;
    }
  }

  const field = picture && (
    <>
      <div className="row wrap">
        <img className="captcha" src={picture.imageUrl} width={240} height={80} alt={t("Five digits")} />
        <Button className="quiet" action={renew}>
          <RefreshCw /> {t("Another picture")}
        </Button>
      </div>
      <Field label={t("Five digits")} name="captcha" value={answer} onValue={setAnswer} inputMode="numeric" autoComplete="off" required />
    </>
  );
  return { guard, field };
}
