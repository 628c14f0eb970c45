/** Which stage is on show, and how time and keys move it. */

import type { CaveStage, Recipe } from "levelsmith";
import { useEffect, useRef, useState } from "preact/hooks";

import { isStill, useJob } from "../../kit";
import type { Frame } from "./jobs";
import { useLane } from "./useLane";

/** The finished cave, however many stages lead to it. */
export const LAST = Infinity;

/** A pass plays for about this long, and a stage for no longer than that. */
const [PASS_MILLISECONDS, STAGE_MILLISECONDS] = [4000, 1300];

/** The stages of one pass. */
export interface Chapter {
  pass: CaveStage["pass"];
  first: number;
  last: number;
}

export function chaptersOf(stages: readonly CaveStage[]): Chapter[] {
  const passes = stages.map(({ pass }) => pass);
  return [...new Set(passes)].map((pass) => ({
    pass,
    first: passes.indexOf(pass),
    last: passes.lastIndexOf(pass),
  }));
}

export interface Playback {
  frame?: Frame;
  error?: Error;
  /** The stage that is asked for. `frame` may lag behind it. */
  position: number;
  isBusy: boolean;
  isPlaying: boolean;
  seek: (stage: number) => void;
  toggle: () => void;
  /** Says whether it used the key. */
  key: (event: KeyboardEvent) => boolean;
}

export function usePlayback(recipe: Recipe): Playback {
  const lane = useLane();
  const [wanted, setWanted] = useState(LAST);
  const [isPlaying, setPlaying] = useState(false);
  // A stage waits for the one before: overtaking that would end the worker, and lose all stages.
  const asked = useRef(wanted);
  if (!lane.busy.value) asked.current = wanted;
  const { value: frame, error, busy } = useJob(lane, "frame", [recipe, asked.current]);

  const chapters = chaptersOf(frame?.stages ?? []);
  const last = chapters.at(-1)?.last ?? 0;
  const position = Math.min(wanted, last);
  const isBusy = busy || (!error && frame !== undefined && frame.index !== position);
  const go = (stage: number): void => setWanted(stage >= last ? LAST : Math.max(stage, 0));
  const endOfNext = (): number => chapters.find((one) => one.last > position)?.last ?? LAST;

  useEffect(() => {
    const chapter = chapters.find((one) => one.last >= position);
    if (!isPlaying || isBusy || !chapter) return;
    if (position === last || error) return setPlaying(false);
    // With reduced motion only the end of each pass is shown, so that nothing flickers.
    const share = isStill.value ? Infinity : PASS_MILLISECONDS / (chapter.last - chapter.first + 1);
    const advance = (): void => go(isStill.value ? endOfNext() : position + 1);
    const timer = setTimeout(advance, Math.min(share, STAGE_MILLISECONDS));
    return () => clearTimeout(timer);
  }, [isPlaying, isBusy, position, frame]);

  function seek(stage: number): void {
    setPlaying(false);
    go(stage);
  }

  function toggle(): void {
    if (position === last) go(0);
    setPlaying(!isPlaying);
  }

  const keys = new Map([
    [" ", toggle],
    [",", () => seek(position - 1)],
    [".", () => seek(position + 1)],
    ["PageUp", () => seek(chapters.findLast((one) => one.last < position)?.last ?? 0)],
    ["PageDown", () => seek(endOfNext())],
    ["Home", () => seek(0)],
    ["End", () => seek(LAST)],
  ]);

  return {
    ...{ frame, error, position, isBusy, isPlaying, seek, toggle },
    key: ({ key }) => (keys.get(key)?.(), keys.has(key)),
  };
}
