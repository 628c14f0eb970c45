/** Finds the views and the full pages, so that a new one is a new folder and nothing else. */

import type { ComponentType } from "preact";

import type { Shown } from "./store/shown";
import type { IconName } from "./ui/Icon";

export interface ViewProps {
  shown: Shown;
}

/** A tab over the stage. `views/NAME/index.ts` exports a list of these as its default. */
export interface View {
  /** Its name in the address. Views that are never offered together may share one. */
  id: string;
  title: string;
  icon: IconName;
  /** Tabs are sorted by this. The picture is 0. */
  order: number;
  /** Whether it needs all of a phone's screen, as those from `order` 50 on do by default. */
  tall?: boolean;
  /** Whether it shows other levels than `shown`, whose verdict and downloads would then mislead. */
  apart?: boolean;
  /** It runs for every level, so it must not touch `shown.level`. */
  offered: (shown: Shown) => boolean;
  load: () => Promise<{ default: ComponentType<ViewProps> }>;
}

/** A page in place of the shell. `views/NAME/page.ts` exports one as its default. */
export interface Page {
  /** It is shown if the address has this key, as in `#key=...`. */
  key: string;
  title: string;
  load: () => Promise<{ default: ComponentType }>;
}

export const views: View[] = Object.values(
  import.meta.glob<View[]>("./views/*/index.ts", { eager: true, import: "default" }),
)
  .flat()
  .sort((one, other) => one.order - other.order);

const pages = Object.values(
  import.meta.glob<Page>("./views/*/page.ts", { eager: true, import: "default" }),
);

export function pageFor(hash: string): Page | undefined {
  const address = new URLSearchParams(hash.slice(1));
  return pages.find((page) => address.has(page.key));
}
