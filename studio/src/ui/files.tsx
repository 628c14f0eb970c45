/** Files from and to the user's disk. */

import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

import { Button } from "./controls";
import type { IconName } from "./Icon";

export function save(name: string, content: string | Uint8Array | Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([content as BlobPart], { type: "application/octet-stream" }),
  );
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Props for an element that takes the files which are dropped on it, so that the shell does not. */
export function onDrop(take: (files: File[]) => unknown): {
  onDragOver: (event: DragEvent) => void;
  onDrop: (event: DragEvent) => void;
} {
  return {
    onDragOver(event) {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    },
    onDrop(event) {
      const files = [...(event.dataTransfer?.files ?? [])];
      if (files.length === 0) return;
      event.preventDefault();
      event.stopPropagation();
      take(files);
    },
  };
}

export function FileButton(props: {
  label: string;
  icon?: IconName;
  quiet?: boolean;
  onFiles: (files: File[]) => unknown;
  children?: ComponentChildren;
}): JSX.Element {
  const { icon = "open", onFiles, ...rest } = props;
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...rest} icon={icon} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = "";
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
