/** The tabs that the level on show is offered, and the view of the chosen one. */

import { computed, signal } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";

import { type View, type ViewProps, views } from "../registry";
import { chosenView, openView, shown } from "../store/work";
import { Notice } from "../ui/controls";
import { Icon } from "../ui/Icon";

export const offered = computed(() => {
  const level = shown.value;
  return level ? views.filter((view) => view.offered(level)) : [];
});

export const activeView = computed(
  () => offered.value.find((view) => view.id === chosenView.value) ?? offered.value[0],
);

const loaded = signal(new Map<View, ComponentType<ViewProps> | Error>());

export const isLoadingView = computed(
  () => !activeView.value || !loaded.value.has(activeView.value),
);

/** On a phone, the tabs scroll sideways. */
function reveal(tab: HTMLElement | null): void {
  queueMicrotask(() => tab?.scrollIntoView({ block: "nearest", inline: "nearest" }));
}

export function Tabs(): JSX.Element {
  function onKeyDown({ key, currentTarget }: KeyboardEvent): void {
    const tabs = [...(currentTarget as HTMLElement).children] as HTMLElement[];
    const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
    const at = tabs.indexOf(document.activeElement as HTMLElement);
    if (step) tabs.at((at + step) % tabs.length)?.focus();
  }
  return (
    <div class="tabs" role="tablist" aria-label="Views" onKeyDown={onKeyDown}>
      {offered.value.map((view) => (
        <button
          type="button"
          role="tab"
          key={view.id}
          aria-selected={view === activeView.value}
          ref={view === activeView.value ? reveal : undefined}
          onClick={() => openView(view.id)}
        >
          <Icon name={view.icon} />
          {view.title}
        </button>
      ))}
    </div>
  );
}

export function ActiveView(): JSX.Element | null {
  const view = activeView.value;
  return view ? <Guarded key={views.indexOf(view)} view={view} /> : null;
}

/** A view that cannot be loaded or cannot start, as without WebGL, says so in its place. */
function Guarded({ view }: { view: View }): JSX.Element | null {
  const [fault, retry] = useErrorBoundary() as [unknown, () => void];
  const [level, Component] = [shown.value, loaded.value.get(view)];
  useEffect(() => {
    if (typeof Component === "function") return;
    void view
      .load()
      .then(
        (module) => module.default,
        () => new Error("its code could not be loaded. Reload the page to try again"),
      )
      .then((result) => (loaded.value = new Map(loaded.peek()).set(view, result)));
  }, []);
  useEffect(() => void (fault && retry()), [level]);
  const error = fault ?? (Component instanceof Error ? Component : undefined);
  if (error) {
    const reason = error instanceof Error ? error.message : String(error);
    return (
      <div class="empty" data-testid="broken-view">
        <Notice tone="bad">{`This view cannot be shown: ${reason}`}</Notice>
      </div>
    );
  }
  return typeof Component === "function" && level ? <Component shown={level} /> : null;
}
