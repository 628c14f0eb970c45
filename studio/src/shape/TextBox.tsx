import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** Text that counts once Enter is pressed or the box is left. Escape takes the typing back. */
export function TextBox(props: {
  label: string;
  text: string;
  placeholder?: string;
  help?: string;
  invalid?: boolean;
  onCommit: (text: string) => void;
}): JSX.Element {
  const [typed, setTyped] = useState<string>();
  function commit({ currentTarget }: Event): void {
    const { value } = currentTarget as HTMLInputElement;
    setTyped(undefined);
    if (value !== props.text.replace(/[\r\n]/g, "")) props.onCommit(value);
  }
  return (
    <input
      type="text"
      class={props.text.length > 7 ? "figure long" : "figure"}
      value={typed ?? props.text}
      placeholder={props.placeholder}
      aria-label={props.label}
      aria-description={props.help}
      aria-invalid={props.invalid}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onChange={commit}
      onKeyDown={(event) => event.key === "Escape" && setTyped(undefined)}
    />
  );
}
