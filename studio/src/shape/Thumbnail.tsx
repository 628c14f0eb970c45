import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { Icon } from "../ui/Icon";

export interface ThumbnailProps {
  title: string;
  about?: string;
  /** Its picture, or why it has none, or nothing yet. */
  picture: ImageBitmap | string | undefined;
  chosen: boolean;
  onClick: () => void;
}

export function Thumbnail({ title, about, picture, chosen, onClick }: ThumbnailProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const isRefused = typeof picture === "string";
  useLayoutEffect(() => {
    if (!canvas.current || typeof picture !== "object") return;
    Object.assign(canvas.current, { width: picture.width, height: picture.height });
    canvas.current.getContext("2d")?.drawImage(picture, 0, 0);
  }, [picture]);
  return (
    <button
      type="button"
      class="thumbnail"
      title={isRefused ? picture : about}
      aria-pressed={chosen}
      aria-busy={picture === undefined}
      onClick={onClick}
    >
      <span class="frame">
        {isRefused ? <Icon name="alert" /> : picture && <canvas ref={canvas} />}
      </span>
      <span class="caption">{title}</span>
    </button>
  );
}
