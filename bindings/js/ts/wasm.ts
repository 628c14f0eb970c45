/** Loads the WebAssembly, and guards the way to it. */

import * as raw from "./raw.js";

let isLoaded = false;
let loading: Promise<void> | undefined;

/**
 * Loads the WebAssembly from beside this module, or from `source`. Await it once before anything
 * else. In Node, importing the package has done that already.
 */
export function init(source?: string | URL | BufferSource | WebAssembly.Module): Promise<void> {
  if (isLoaded) return Promise.resolve();
  loading ??= raw
    .default({ module_or_path: source ?? new URL("./raw_bg.wasm", import.meta.url) })
    .then(
      () => {
        isLoaded = true;
      },
      (error: unknown) => {
        loading = undefined;
        throw error;
      },
    );
  return loading;
}

/** The same at once, for bytes that are at hand. */
export function initFrom(bytes: BufferSource): void {
  raw.initSync({ module: bytes });
  isLoaded = true;
}

export function wasm(): typeof raw {
  if (!isLoaded) throw new Error("levelsmith is not loaded yet: `await init()` first");
  return raw;
}
