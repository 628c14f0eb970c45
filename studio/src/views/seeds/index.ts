import type { View } from "../../kit";

export default [
  {
    id: "seeds",
    title: "Seeds",
    icon: "grid",
    order: 1,
    offered: (shown) => shown.recipe !== undefined,
    load: () => import("./Seeds"),
  },
] satisfies View[];
