/** Loads the WebAssembly, and guards the way to it. */

import { explain } from "./error.js";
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

let instances = 1;

/** The number of the instance that calls go to. Each trap ends one. */
export function instance(): number {
  return instances;
}

/** A trap leaves memory taken and objects borrowed for good, so a new instance takes over. */
function recover(error: unknown): never {
  if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  instances++;
  raw.abandon();
  // The change comes with the next call, which must not be one whose arguments are in the old memory.
  raw.begin();
  throw explain(error);
}

type Call = (...values: unknown[]) => unknown;

const recovering: ProxyHandler<Call> = {
  apply(call, self, values: unknown[]) {
    try {
      return call.apply(self, values);
    } catch (error) {
      recover(error);
    }
  },
  construct(call, values) {
    try {
      return Reflect.construct(call, values) as object;
    } catch (error) {
      recover(error);
    }
  },
};

/** The same function, or class with all its methods, but that it recovers from a trap. */
function guard(call: Call): Call {
  for (const owner of [call, call.prototype ?? {}] as Record<string, Call>[]) {
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
      if (typeof value === "function" && name !== "constructor") owner[name] = guard(value);
    }
  }
  return new Proxy(call, recovering);
}

const guarded = Object.fromEntries(
  Object.entries(raw).map(([name, call]) => [name, guard(call as Call)]),
) as unknown as typeof raw;

export function wasm(): typeof raw {
  if (!isLoaded) throw new Error("levelsmith is not loaded yet: `await init()` first");
  return guarded;
}
