import { Languages, SunMoon } from "lucide-react";
import type { ReactNode } from "react";
import { isChinese, switchLanguage, t } from "./language";

const { style } = document.documentElement;
style.colorScheme = localStorage.getItem("renao.theme") ?? "";

function switchTheme(): void {
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  localStorage.setItem("renao.theme", style.colorScheme);
}

export function Preferences(): ReactNode {
  return (
    <div className="row">
      <button type="button" className="grow" lang={isChinese ? "en" : "zh"} onClick={switchLanguage}>
        <Languages /> {isChinese ? "English" : "中文"}
      </button>
      <button type="button" className="grow" onClick={switchTheme}>
        <SunMoon /> {t("Theme")}
      </button>
    </div>
  );
}
