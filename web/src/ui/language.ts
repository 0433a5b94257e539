/** Text is written in English where it is used, and does not compile without its Chinese. */
export type Phrase = keyof typeof import("../chinese").chinese;

const preferred = localStorage.getItem("renao.language") ?? navigator.language;

export const isChinese: boolean = preferred.startsWith("zh");

export const locale: string = isChinese ? "zh-CN" : navigator.language.startsWith("en") ? navigator.language : "en";

const translations = isChinese ? (await import("../chinese")).chinese : undefined;

document.documentElement.lang = locale;

export function switchLanguage(): void {
  localStorage.setItem("renao.language", isChinese ? "en" : "zh");
  location.reload();
}

export function t(phrase: Phrase, values: Record<string, string | number> = {}): string {
  return (translations?.[phrase] ?? phrase).replace(/\{(\w+)\}/g, (_, name: string) => values[name]?.toLocaleString(locale) ?? "");
}
