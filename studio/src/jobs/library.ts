/** Compiles the WebAssembly once, for the page and all its workers. */

import { init } from "levelsmith";
import address from "levelsmith/wasm?url";

/** The smallest module with a SIMD type: a function that returns a `v128`. */
const SIMD = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);

export let library: WebAssembly.Module;

export async function loadLibrary(): Promise<void> {
  if (typeof WebAssembly !== "object" || !WebAssembly.validate(SIMD)) {
    throw new Error(
      "This page needs WebAssembly with SIMD, which this browser lacks or has switched off. " +
        "A current Chrome, Edge, Firefox or Safari has it.",
    );
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} could not be loaded (${response.status}).`);
  // Some hosts do not know the type, and compiling while it arrives needs that.
  const headers = { "content-type": "application/wasm" };
  library = await WebAssembly.compileStreaming(new Response(response.body, { headers }));
  await init(library);
}
