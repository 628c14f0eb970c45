/** Where a view puts its controls. */

import { signal } from "@preact/signals";
import { type ComponentChildren, type JSX, createPortal } from "preact";

interface Props {
  children: ComponentChildren;
}

export const panelSlot = signal<HTMLElement | null>(null);

/** Its children appear in the side panel, wherever a view renders it. */
export function Panel({ children }: Props): JSX.Element | null {
  return panelSlot.value && createPortal(<>{children}</>, panelSlot.value);
}

/** A titled group in a panel. */
export function Section(props: Props & { title: string; action?: ComponentChildren }): JSX.Element {
  return (
    <section class="section" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.action}
      </header>
      {props.children}
    </section>
  );
}

/** A few controls that float over the stage. */
export function Toolbar({ children, at = "top" }: Props & { at?: "top" | "bottom" }): JSX.Element {
  return <div class={`toolbar floating ${at}`}>{children}</div>;
}
