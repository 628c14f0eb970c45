import { type Shown, type View, generatorOf } from "../../kit";

const isCave = ({ recipe }: Shown): boolean => recipe?.generator === "cave";

export default [
  {
    id: "mask",
    title: "Mask",
    icon: "brush",
    order: 12,
    offered: ({ recipe }) =>
      !!recipe && generatorOf(recipe.generator).params.some(({ kind }) => kind === "stencil"),
    load: () => import("./MaskView"),
  },
  {
    id: "stages",
    title: "Stages",
    icon: "layers",
    order: 20,
    offered: isCave,
    load: () => import("./Stages"),
  },
  {
    id: "compare",
    title: "Compare",
    icon: "columns",
    order: 22,
    offered: isCave,
    load: () => import("./Compare"),
  },
  {
    id: "endless",
    title: "Endless",
    icon: "endless",
    order: 24,
    apart: true,
    offered: isCave,
    load: () => import("./Endless"),
  },
] satisfies View[];
