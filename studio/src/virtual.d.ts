declare module "virtual:presets" {
  import type { Recipe } from "levelsmith";

  /** For each generator and preset, a sample's level file or its recipe. See `studio/presets.ts`. */
  const samples: Record<string, (string | Recipe)[]>;
  export default samples;
}
