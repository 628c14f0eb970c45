import type { JSX } from "preact";

import { Canvas } from "./Canvas";

/** A finished picture, to pan and zoom. */
export function PrintCanvas(props: { picture: ImageBitmap; label: string }): JSX.Element {
  const { picture, label } = props;
  return (
    <Canvas
      label={label}
      bounds={{ x: 0, y: 0, width: picture.width, height: picture.height }}
      draw={(context, { scale }) => {
        context.imageSmoothingEnabled = scale < 3;
        context.imageSmoothingQuality = "high";
        context.drawImage(picture, 0, 0);
      }}
    />
  );
}
