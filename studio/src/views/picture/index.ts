import type { View } from "../../kit";

export default [
  {
    id: "picture",
    title: "Picture",
    icon: "image",
    order: 0,
    offered: () => true,
    load: () => import("./Picture"),
  },
] satisfies View[];
