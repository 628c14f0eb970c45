import type { Shown, View } from "../../kit";

function offered({ kind, blocks }: Shown): boolean {
  return kind === "puzzle" || blocks.includes("puzzle");
}

export default [
  {
    id: "draw",
    title: "Draw",
    icon: "pencil",
    order: 20,
    tall: true,
    offered,
    load: () => import("./draw/Draw"),
  },
  {
    id: "evolve",
    title: "Evolve",
    icon: "chart",
    order: 30,
    apart: true,
    tall: true,
    offered,
    load: () => import("./evolve/Evolve"),
  },
  { id: "play", title: "Play", icon: "play", order: 50, offered, load: () => import("./Play") },
  {
    id: "pack",
    title: "Pack",
    icon: "flag",
    order: 55,
    apart: true,
    offered,
    load: () => import("./pack/Pack"),
  },
] satisfies View[];
