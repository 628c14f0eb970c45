import type { Page } from "../../kit";

export default {
  key: "playtest",
  title: "Playtest",
  load: () => import("./player/Sitting"),
} satisfies Page;
