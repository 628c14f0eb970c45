/** Keeps the address and the level on show the same, whichever of them changes. */

import { computed, effect, signal } from "@preact/signals";

import { complain } from "../store/messages";
import type { Draft } from "../store/recipe";
import type { Work } from "../store/shown";
import { adopt, chosenView, isMaking, openView, recipe, shown } from "../store/work";
import { linkOf, readLink } from "./link";
import { openRecipe } from "./opening";

/** What a first visit shows. */
const WELCOME: Draft = { generator: "dungeon", seed: "12", params: {} };

/** Safari refuses more than 100 changes of the address in 10 seconds. */
const REST_MILLISECONDS = 120;

/** The address as it was last read or written. Any other is a new link, whose event is yet to come. */
let known = location.href;

const linksOpening = signal(0);
const written = signal<{ work: Work; view: string; link?: string }>();

export const isAddressBehind = computed(() => {
  const { work, view } = written.value ?? {};
  return linksOpening.value > 0 || work !== shown.value?.work || view !== chosenView.value;
});

export const isTooLargeForLink = computed(() => written.value && !written.value.link);

export async function addressOf(work: Work, view: string): Promise<string | undefined> {
  const link = await linkOf(work);
  const tab = view === "picture" ? "" : `&view=${encodeURIComponent(view)}`;
  return link && new URL(`#${link}${tab}`, location.href).href;
}

async function openAddress(): Promise<void> {
  known = location.href;
  linksOpening.value++;
  try {
    if (location.hash.length > 1) {
      const link = await readLink(location.hash.slice(1));
      if ("recipe" in link) await openRecipe(link.recipe, "link");
      else await adopt({ recipe: recipe.peek(), saved: link.saved });
      openView(link.view ?? "picture");
    }
  } catch (error) {
    complain(error, "The link cannot be opened");
  }
  linksOpening.value--;
  if (!shown.peek() && !isMaking.peek() && !linksOpening.peek()) await adopt({ recipe: WELCOME });
}

export function keepAddress(): () => void {
  addEventListener("hashchange", openAddress);
  void openAddress();
  const stop = effect(() => {
    const [work, view] = [shown.value?.work, chosenView.value];
    written.value = undefined;
    if (!work || linksOpening.value > 0) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const link = await addressOf(work, view);
      if (!isWanted || location.href !== known) return;
      history.replaceState(null, "", link ?? location.pathname + location.search);
      known = location.href;
      written.value = { work, view, link };
    }, REST_MILLISECONDS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  });
  return () => {
    removeEventListener("hashchange", openAddress);
    stop();
  };
}
