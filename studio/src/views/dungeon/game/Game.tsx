/** A session on screen, with its controls. It needs nothing of the shell. */

import { type ReadonlySignal, effect, useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";

import { capitalised } from "../../../store/text";
import { Button } from "../../../ui/controls";
import { Inventory, SignIcon } from "../art/signs";
import { type Spot, keyOf, tileAt } from "../places";
import "./game.css";
import { Pilot } from "./pilot";
import { Scene } from "./scene";
import { SeenMap } from "./SeenMap";
import type { Session } from "./session";

const FLAG = { type: "goal", x: 0, y: 0 };

export interface GameProps {
  session: Session;
  onRestart: () => void;
  /** Tiles to point out. */
  trail?: ReadonlySignal<readonly Spot[]>;
  /** Laid over the game. */
  children?: ComponentChildren;
}

export function Game({ session, onRestart, trail, children }: GameProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [scene, pilot] = useMemo(
    () => [new Scene(session), new Pilot(session)] as const,
    [session],
  );
  const isMapLarge = useSignal(false);
  const steering = useRef<string>(undefined);

  useLayoutEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    const marks = (): Spot[] => [...(trail?.value ?? []), ...[pilot.aim.value ?? []].flat()];
    const unshow = show(element, scene, marks);
    return () => {
      unshow();
      pilot.stop();
    };
  }, [scene]);

  const refocus = (): void => canvas.current?.focus({ preventScroll: true });
  // A level that follows a control must not take the keys from it.
  useLayoutEffect(refocus, []);

  function restart(): void {
    onRestart();
    refocus();
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const isUse = event.target === canvas.current && [" ", "Enter", "e"].includes(event.key);
    if (isUse && !event.repeat) session.act("use");
    else if (event.key.toLowerCase() === "m") isMapLarge.value = !isMapLarge.value;
    else if (event.key === "Escape") isMapLarge.value = false;
    else if (!isUse && !pilot.press(event)) return;
    event.preventDefault();
    event.stopPropagation();
  }

  function steer(event: PointerEvent): void {
    const isTap = event.type === "pointerdown";
    if (event.buttons !== 1 || (!isTap && steering.current === undefined)) return;
    const [box, { view }] = [(canvas.current as Element).getBoundingClientRect(), scene];
    const x = view.x + ((event.clientX - box.x) / box.width) * view.width;
    const y = view.y + ((event.clientY - box.y) / box.height) * view.height;
    // A finger that rests is no new order, though the camera moves the tiles under it.
    const patch = keyOf(tileAt({ x: event.clientX / 24, y: event.clientY / 24 }, 0));
    if (isTap || patch !== steering.current) {
      pilot.go(tileAt({ x, y }, session.place.value.floor), isTap);
    }
    steering.current = patch;
  }

  const { level, place, news, steps, looted } = session;
  const subject = level.entities[news.value?.entity ?? -1];
  const loot = session.treasures ? `${looted.value.size} of ${session.treasures} treasures` : "";
  const tally = [`${steps.value} ${steps.value === 1 ? "step" : "steps"}`, loot].filter(Boolean);
  return (
    <div
      class="dungeon-game"
      data-place={keyOf(place.value)}
      onKeyDown={onKeyDown}
      onKeyUp={(event) => pilot.release(event)}
    >
      <canvas
        ref={canvas}
        tabIndex={0}
        role="application"
        aria-label="The game. Arrows or W, A, S and D walk, Space uses what is underfoot, and M opens the map."
        onPointerDown={steer}
        onPointerMove={steer}
        onPointerUp={() => (steering.current = undefined)}
        onBlur={() => pilot.stop()}
      />
      <div class="dungeon-pack dungeon-plate">
        <Inventory level={level} held={session.progress.value.held} />
        <span>
          {[level.floors > 1 && `Floor ${place.value.floor}`, ...tally].filter(Boolean).join(" · ")}
        </span>
      </div>
      <button
        type="button"
        class="dungeon-seen dungeon-plate"
        aria-label="Map"
        aria-expanded={isMapLarge.value}
        onClick={() => ((isMapLarge.value = !isMapLarge.value), refocus())}
      >
        <SeenMap
          key={`${isMapLarge.value} ${session.serial}`}
          session={session}
          large={isMapLarge.value}
        />
      </button>
      <div class="dungeon-foot">
        <div role="status" data-testid="news">
          {news.value && !session.won && (
            <p class={`dungeon-news dungeon-plate ${news.value.event}`} key={news.value}>
              {subject && <SignIcon level={level} of={subject} />}
              {capitalised(news.value.says)}
            </p>
          )}
        </div>
        {steps.value < 4 && !session.won && (
          <p class="dungeon-how dungeon-plate">
            {level.goal ? "Find the red flag. " : ""}Walk with the arrow keys, or tap a tile.
          </p>
        )}
        {!session.won &&
          session.choices.map(({ entity, says }, rank) => (
            <Button primary key={entity} onClick={() => (session.act(entity), refocus())}>
              {capitalised(says)} {rank === 0 && <kbd>Space</kbd>}
            </Button>
          ))}
      </div>
      <div class="dungeon-restart">
        <Button icon="reset" label="Start again" onClick={restart} />
      </div>
      {session.won && (
        <div class="dungeon-ending floating" role="alert">
          <SignIcon level={level} of={FLAG} />
          <h2>You made it</h2>
          <p class="hint">{tally.join(" · ")}</p>
          <Button primary icon="reset" onClick={restart}>
            Play again
          </Button>
        </div>
      )}
      {children}
    </div>
  );
}

/** Paints while anything moves, and again when a signal that the scene read changes. */
function show(canvas: HTMLCanvasElement, scene: Scene, marks: () => Spot[]): () => void {
  const context = canvas.getContext("2d", { alpha: false }) as CanvasRenderingContext2D;
  let [frame, last]: [number, number | undefined] = [0, undefined];
  let unwatch: (() => void) | undefined;
  const wake = (): void => void (frame ||= requestAnimationFrame(paint));

  function paint(now: number): void {
    frame = 0;
    if (canvas.clientWidth === 0 || canvas.clientHeight === 0) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    unwatch?.();
    let isFirst = true;
    unwatch = effect(() => {
      if (!isFirst) return wake();
      isFirst = false;
      last = scene.advance(last === undefined ? 16 : now - last) ? now : undefined;
      scene.paint(context, marks());
      canvas.dataset.view = JSON.stringify(scene.view);
      canvas.setAttribute("aria-busy", String(last !== undefined));
      if (last !== undefined) wake();
    });
  }

  const observer = new ResizeObserver(wake);
  observer.observe(canvas);
  return () => {
    observer.disconnect();
    cancelAnimationFrame(frame);
    unwatch?.();
  };
}
