/** The package as Node imports it: ready at once. */

import { readFileSync } from "node:fs";

import { initFrom } from "./wasm.js";

initFrom(readFileSync(new URL("./raw_bg.wasm", import.meta.url)));

export * from "./index.js";
