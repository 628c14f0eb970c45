import type { View } from "../../kit";

export default [
  {
    id: "playtest",
    title: "Playtest",
    icon: "people",
    order: 90,
    apart: true,
    offered: () => true,
    load: () => import("./designer/Designer"),
  },
] satisfies View[];
