import type { JSX } from "preact";

import { LevelCanvas, type ViewProps } from "../../kit";

export default function Picture({ shown }: ViewProps): JSX.Element {
  return <LevelCanvas shown={shown} label="The level" />;
}
