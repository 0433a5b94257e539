import type { ReactNode } from "react";
import { Link, useLocation } from "react-router";
import { type CaptchaInput, LoginDocument, RegisterDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { changeSession } from "../api/session";
import { useSite } from "../api/site";
import { Form } from "../ui/Form";
import { Field } from "../ui/fields";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";
import { useForm } from "../ui/useForm";
import { useCaptcha } from "./useCaptcha";

export function SignIn({ registering = false }: { registering?: boolean }): ReactNode {
  const { site } = useSite();
  const back: string | null = useLocation().state;
  const form = useForm({ username: "", email: "", password: "" });
  const captcha = useCaptcha();
  const title = registering ? t("Register") : t("Sign in");

  function submit({ email, ...input }: typeof form.values): Promise<void> {
    const enter = (captcha: CaptchaInput | null): Promise<{ token: string | null }> =>
      registering
        ? mutate(RegisterDocument, { input: { ...input, captcha, email: email || null } })
        : mutate(LoginDocument, { input: { ...input, captcha } });
    const notice = email && t("Open the link that we have mailed to {email}.", { email });
    return changeSession(async () => (await captcha.guard(enter)).token, back ?? (registering ? "/newest" : "/"), notice);
  }

  const way = (to: string, label: string): ReactNode => (
    <Link className="button quiet" to={to} state={back}>
      {label}
    </Link>
  );
  return (
    <Screen title={title}>
      <Form of={form} submit={submit} label={title}>
        <Field
          label={t("Username")}
          hint={registering ? undefined : t("Your email address or phone number works too.")}
          {...form.bind("username")}
          autoComplete="username"
          autoCapitalize="none"
          required
        />
        {registering && (
          <Field
            label={t("Email, if you like")}
            hint={t("Without one, a forgotten password can't be reset.")}
            {...form.bind("email")}
            type="email"
            autoComplete="email"
          />
        )}
        <Field
          label={t("Password")}
          hint={registering ? t("At least 8 characters.") : undefined}
          {...form.bind("password")}
          type="password"
          autoComplete={registering ? "new-password" : "current-password"}
          required
        />
        {captcha.field}
      </Form>
      {registering && way("/sign-in", t("Have an account? Sign in"))}
      {!registering && site.isRegistrationOpen && way("/register", t("New here? Register"))}
      {site.hasPhoneSignIn && way("/phone", t("Use a phone number"))}
      {!registering && way("/forgotten", t("Forgot your password?"))}
    </Screen>
  );
}
