/** The user's choices, which last from one level and one tab to the next. */

import { signal } from "@preact/signals";
import type { HuntingSettings } from "levelsmith";

export const isPlanet = signal(false);
export const isByTurns = signal(false);
export const speed = signal(1);
export const strategy = signal<HuntingSettings["strategy"]>("rollout");

export interface Overlays {
  sight: boolean;
  field: boolean;
  plans: boolean;
}

export const overlays = signal<Overlays>({ sight: true, field: true, plans: true });
