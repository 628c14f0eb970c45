/** Light or dark, and whether things may move. */

import { type ReadonlySignal, computed, effect, signal } from "@preact/signals";

function media(query: string): ReadonlySignal<boolean> {
  const list = matchMedia(query);
  const matches = signal(list.matches);
  list.addEventListener("change", () => (matches.value = list.matches));
  return matches;
}

const prefersDark = media("(prefers-color-scheme: dark)");
const chosen = signal<boolean>();

export const isDark = computed(() => chosen.value ?? prefersDark.value);

/** Whether the user has asked for less motion. */
export const isStill = media("(prefers-reduced-motion: reduce)");

const theme = computed(() => {
  document.documentElement.dataset.theme = isDark.value ? "dark" : "light";
  return { style: getComputedStyle(document.documentElement), known: new Map<string, string>() };
});
effect(() => void theme.value);

export function switchTheme(): void {
  chosen.value = !isDark.peek();
}

/** A design token, such as `token("accent")`. What reads one is drawn again when the theme changes. */
export function token(name: string): string {
  const { style, known } = theme.value;
  if (!known.has(name)) known.set(name, style.getPropertyValue(`--${name}`).trim());
  return known.get(name) as string;
}
