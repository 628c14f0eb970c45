import type { Shown, View } from "../../kit";

const hasGuards = (shown: Shown): boolean => Boolean(shown.counts.guard);

export default [
  {
    id: "3d",
    title: "3D",
    icon: "cube",
    order: 10,
    offered: (shown) => shown.kind === "city",
    load: () => import("./Look"),
  },
  {
    id: "sneak",
    title: "Sneak",
    icon: "play",
    order: 55,
    offered: hasGuards,
    load: () => import("./Sneak"),
  },
  {
    id: "watch",
    title: "Watch",
    icon: "eye",
    order: 56,
    offered: (shown) => hasGuards(shown) || shown.kind === "city",
    load: () => import("./Watch"),
  },
] satisfies View[];
