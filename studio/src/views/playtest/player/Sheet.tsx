import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A page of words. Its title takes the focus, so a key that is still down from a game presses nothing. */
export function Sheet(props: {
  title: string;
  wide?: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => heading.current?.focus(), [props.title]);
  return (
    <main class="playtest-scroll">
      <div class={`playtest-words ${props.wide ? "wide" : ""}`}>
        <h1 ref={heading} tabIndex={-1}>
          {props.title}
        </h1>
        {props.children}
      </div>
    </main>
  );
}
