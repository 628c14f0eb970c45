// Only tsc reads this: each marked line must be refused, and no other.

import { Guards, Plan, generate } from "levelsmith";

generate("cave", { seed: 7n, size: [64, 64], method: "diggers", preset: "warren" });
new Plan("puzzle", { par: [10, 14] }).generate("moria").export("png", { solution: true });
new Guards(generate("city"), { strategy: "gather", guards: "auto" });

// @ts-expect-error: no such generator
generate("cavern");
// @ts-expect-error: a parameter of another generator
generate("cave", { areas: 3 });
// @ts-expect-error: no such choice
generate("cave", { method: "dynamite" });
// @ts-expect-error: no such format
generate("cave").export("bmp");
