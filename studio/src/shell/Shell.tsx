/** The frame round every view. */

import "../styles/shell.css";
import "../styles/shape.css";

import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";

import { views } from "../registry";
import { Shape } from "../shape/Shape";
import { isAddressBehind, keepAddress } from "../share/address";
import { GraphDialog, RevisionDialog } from "../share/Dialogs";
import { DownloadSection } from "../share/Download";
import { openFiles, question, reader } from "../share/opening";
import { ShareSection } from "../share/Share";
import { TilesetSection } from "../share/Tileset";
import { LevelSection, StatusBar } from "../share/Verdict";
import { keepChecking } from "../store/verdict";
import { isMaking, redo, refusal, revert, shown, undo } from "../store/work";
import { Badge, Button, Choice } from "../ui/controls";
import { onDrop } from "../ui/files";
import { panelSlot } from "../ui/Panel";
import { Bar } from "./Bar";
import { ActiveView, Tabs, activeView, isLoadingView } from "./Stage";

const state = computed(() => {
  if (question.value) return "asking";
  const isBusy = isMaking.value || reader.busy.value || isLoadingView.value;
  return isBusy || isAddressBehind.value ? "busy" : "ready";
});

/** A phone has room for one side panel. It shows a view's controls until the user picks the other. */
const pickedSide = signal<{ side: string; view?: string }>();
const side = computed(() => {
  const { id, order = 0 } = activeView.value ?? {};
  if (pickedSide.value && pickedSide.value.view === id) return pickedSide.value.side;
  return order < 10 ? "shape" : "inspector";
});
const SIDES = [
  { value: "shape", title: "Shape" },
  { value: "inspector", title: "Inspect and share" },
];

const isTall = computed(() => activeView.value?.tall ?? (activeView.value?.order ?? 0) >= 50);

const isWide = signal(false);
const isDragging = signal<true>();
const drops = onDrop(openFiles);

function onKey(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("input[type=text], textarea, dialog *");
  if (!(event.ctrlKey || event.metaKey) || isTyping || event.defaultPrevented) return;
  const key = event.key.toLowerCase();
  if (key !== "z" && key !== "y") return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

export default function Shell(): JSX.Element {
  useLayoutEffect(keepAddress, []);
  useEffect(keepChecking, []);
  // The picture's code arrives while the first level is made.
  useEffect(() => void views[0]?.load(), []);
  useEffect(() => {
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <div
      class="shell"
      data-state={state}
      data-side={side}
      data-tall={isTall}
      data-wide={isWide}
      data-dragging={isDragging}
      {...drops}
      onDragEnter={(event) => {
        isDragging.value = event.dataTransfer?.types.includes("Files") || undefined;
      }}
      onDragLeave={(event) => event.relatedTarget ?? (isDragging.value = undefined)}
      onDropCapture={() => (isDragging.value = undefined)}
    >
      <button
        type="button"
        class="button primary skip"
        onClick={() =>
          document.querySelector<HTMLElement>("[role=tab][aria-selected=true]")?.focus()
        }
      >
        Skip to the level
      </button>
      <Bar />
      <Sides />
      <ShapeSide />
      <Centre />
      <Inspector />
      <RevisionDialog />
      <GraphDialog />
    </div>
  );
}

function Sides(): JSX.Element {
  const pick = (picked: string): unknown =>
    (pickedSide.value = { side: picked, view: activeView.peek()?.id });
  return (
    <div class="sides">
      <Choice label="Panel" value={side.value} options={SIDES} onChange={pick} />
    </div>
  );
}

function ShapeSide(): JSX.Element {
  return (
    <aside class="side shape" aria-label="Shape">
      {shown.value && <Shape />}
    </aside>
  );
}

function Centre(): JSX.Element {
  return (
    <main class="centre">
      <div class="heading">
        <Tabs />
        <Button
          quiet
          icon="sidebar"
          label="Hide the shape panel"
          pressed={isWide.value}
          onClick={() => (isWide.value = !isWide.peek())}
        />
      </div>
      <div class="stage" role="tabpanel" aria-label={activeView.value?.title}>
        <ActiveView />
        <Waiting />
      </div>
      {shown.value && <StatusBar shown={shown.value} apart={activeView.value?.apart} />}
    </main>
  );
}

/** Says so whenever the level on show is not the one that the controls ask for. */
function Waiting(): JSX.Element | null {
  function cancel(): void {
    reader.cancel();
    revert();
  }
  if (isMaking.value || reader.busy.value) {
    return (
      <div key="busy" class="toolbar floating bottom waiting belated" role="status">
        {isMaking.value ? "Making the level…" : "Reading…"}
        <Button onClick={cancel}>Cancel</Button>
      </div>
    );
  }
  if (!refusal.value) return null;
  return (
    <div key="refused" class="toolbar floating bottom waiting">
      <Badge tone="bad">Refused</Badge>
      This is the level from before.
      <Button onClick={revert}>Revert</Button>
    </div>
  );
}

function holdSlot(slot: HTMLElement | null): void {
  panelSlot.value = slot;
}

function Inspector(): JSX.Element {
  const level = activeView.value?.apart ? undefined : shown.value;
  return (
    <aside class="side inspector scroll" aria-label="Inspect and share">
      <div ref={holdSlot} />
      <TilesetSection />
      {level && <LevelSection shown={level} />}
      {level && <ShareSection shown={level} />}
      {level && <DownloadSection shown={level} />}
    </aside>
  );
}
