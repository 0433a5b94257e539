import { type ReactNode, useState } from "react";
import { Link, Navigate, useLocation } from "react-router";
import { Refusal } from "../api/errors";
import { CreateCaptchaDocument, LoginDocument, RegisterDocument } from "../api/generated";
import { mutate } from "../api/mutate";
import { setToken, token } from "../api/session";
import { Field, Form, type Submit } from "../ui/forms";
import { t } from "../ui/language";
import { Screen } from "../ui/Screen";

export function SignIn({ registering = false }: { registering?: boolean }): ReactNode {
  const back: string = useLocation().state ?? (registering ? "/newest" : "/");
  const [picture, setPicture] = useState<{ id: string; imageUrl: string } | null>(null);
  const title = registering ? t("Register") : t("Sign in");

  const submit: Submit = async (field) => {
    const input = {
      username: field("username"),
      password: field("password"),
      captcha: picture && { id: picture.id, answer: field("answer") },
    };
    try {
      const session = await (registering
        ? mutate(RegisterDocument, { input: { ...input, email: field("email") || null } })
        : mutate(LoginDocument, { input }));
      setToken(session.token, back);
    } catch (error) {
      // A captcha is good for one attempt.
      if (error instanceof Refusal && (picture || error.code === "CAPTCHA_REQUIRED")) {
        setPicture((await mutate(CreateCaptchaDocument, {})).captcha);
      }
      throw error;
    }
  };

  if (token) return <Navigate to="/" replace />;
  return (
    <Screen title={title}>
      <Form key={title} submit={submit} label={title}>
        <Field label={t("Username")} name="username" autoComplete="username" autoCapitalize="none" required />
        {registering && <Field label={t("Email, if you like")} name="email" type="email" autoComplete="email" />}
        <Field
          label={registering ? t("Password, of 8 characters or more") : t("Password")}
          name="password"
          type="password"
          autoComplete={registering ? "new-password" : "current-password"}
          required
        />
        {picture && (
          <div key={picture.id} className="stack">
            <img src={picture.imageUrl} width={240} height={80} alt={t("Five digits")} />
            <Field label={t("Five digits")} name="answer" inputMode="numeric" autoComplete="off" required />
          </div>
        )}
      </Form>
      <Link className="button quiet" to={registering ? "/sign-in" : "/register"} state={back}>
        {registering ? t("Have an account? Sign in") : t("New here? Register")}
      </Link>
    </Screen>
  );
}
