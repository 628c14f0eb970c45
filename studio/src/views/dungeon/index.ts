import type { View } from "../../kit";
import type { Shown } from "../../store/shown";

function isWalked({ kind, blocks }: Shown): boolean {
  return ![kind, ...blocks].some((name) => ["puzzle", "city", "stealth"].includes(name));
}

function hasLocks({ kind, blocks, counts }: Shown): boolean {
  // The doors of a floor of rooms are open, unless its templates bring keys.
  const hasKeys = kind !== "rooms" || counts.item || counts.switch;
  return blocks.includes("dungeon") || Boolean(counts.link || (counts.door && hasKeys));
}

export default [
  {
    id: "dungeon",
    title: "Dungeon",
    icon: "map",
    order: 10,
    tall: true,
    offered: (shown) => isWalked(shown) && hasLocks(shown),
    load: () => import("./inspect/Inspector"),
  },
  {
    id: "play",
    title: "Play",
    icon: "play",
    order: 50,
    offered: (shown) => isWalked(shown) && Boolean(shown.counts.start),
    load: () => import("./Play"),
  },
] satisfies View[];
