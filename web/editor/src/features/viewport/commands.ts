// The viewport's commands: the Create menu, the tools, the camera and what is shown.

import {
  ArrowDownToLine,
  Axis3d,
  Box,
  Circle,
  CircleDashed,
  Cone,
  Crosshair,
  Cylinder,
  Flashlight,
  Focus,
  Globe,
  LandPlot,
  Lightbulb,
  type LucideIcon,
  Magnet,
  MousePointer2,
  Move3d,
  PersonStanding,
  Pill,
  Rotate3d,
  Scale3d,
  Scan,
  Square,
  SquareDashed,
  Sun,
  Torus,
  Type,
  VectorSquare,
  Video,
} from "lucide-react";
import {
  type Command,
  DEBUG_VIEWS,
  type DebugView,
  selection,
  showPanel,
  stage,
} from "../../api/index.js";
import { glide } from "./camera.js";
import { ask, change, isEditing, type Vector } from "./core.js";
import { make } from "./making.js";
import { settings, type Tool } from "./settings.js";

/** The kind of each recipe, its title, its icon and its section of the menu. */
const RECIPES: [string, string, LucideIcon, string][] = [
  ["empty", "Empty", CircleDashed, "first"],
  ["player", "Player", PersonStanding, "first"],
  ["floor", "Floor", LandPlot, "shapes"],
  ["box", "Box", Box, "shapes"],
  ["sphere", "Sphere", Circle, "shapes"],
  ["capsule", "Capsule", Pill, "shapes"],
  ["cylinder", "Cylinder", Cylinder, "shapes"],
  ["cone", "Cone", Cone, "shapes"],
  ["torus", "Torus", Torus, "shapes"],
  ["plane", "Plane", Square, "shapes"],
  ["pointLight", "Point light", Lightbulb, "lights"],
  ["spotLight", "Spot light", Flashlight, "lights"],
  ["sun", "Sun", Sun, "lights"],
  ["camera", "Camera", Video, "others"],
  ["text", "Text", Type, "others"],
  ["trigger", "Trigger", SquareDashed, "others"],
];

export const TOOL_BUTTONS: { value: Tool; label: string; icon: LucideIcon; keys: string }[] = [
  { value: "select", label: "Select", icon: MousePointer2, keys: "Q" },
  { value: "move", label: "Move", icon: Move3d, keys: "W" },
  { value: "rotate", label: "Rotate", icon: Rotate3d, keys: "E" },
  { value: "scale", label: "Scale", icon: Scale3d, keys: "R" },
  { value: "collider", label: "Resize collider", icon: VectorSquare, keys: "T" },
];

export const LAYERS = ["grid", "icons", "colliders", "lights", "cameras"] as const;

/** The side that the camera is on in each view along an axis. */
export const SIDES: { name: string; side: Vector; keys?: string[] }[] = [
  { name: "Right", side: [1, 0, 0], keys: ["3"] },
  { name: "Top", side: [0, 1, 0], keys: ["7"] },
  { name: "Front", side: [0, 0, 1], keys: ["1"] },
  { name: "Left", side: [-1, 0, 0], keys: ["Shift+3"] },
  { name: "Bottom", side: [0, -1, 0], keys: ["Shift+7"] },
  { name: "Back", side: [0, 0, -1], keys: ["Shift+1"] },
];

const hasSelection = () => isEditing() && selection.get().length > 0;

function frame(all: boolean): void {
  showPanel("viewport", { focus: false });
  glide(ask("frame", { all }));
}

const creating = RECIPES.map(
  ([kind, title, icon, section]): Command => ({
    id: `create.${kind}`,
    title,
    group: "Create",
    section,
    icon,
    run: () => make({ kind }),
  }),
);

const tools: Command[] = [
  ...TOOL_BUTTONS.map(({ value, label, icon, keys }) => ({
    id: `tool.${value}`,
    title: `${label} tool`,
    icon,
    keys: [keys],
    checked: () => settings.getState().tool === value,
    run: () => settings.setState({ tool: value }),
  })),
  {
    id: "tool.space",
    title: "Local axes",
    icon: Globe,
    keys: ["X"],
    checked: () => settings.getState().space === "local",
    run: () => settings.setState(({ space }) => ({ space: space === "local" ? "world" : "local" })),
  },
  {
    id: "tool.snap",
    title: "Snapping",
    icon: Magnet,
    keys: ["Y"],
    checked: () => settings.getState().snaps,
    run: () => settings.setState(({ snaps }) => ({ snaps: !snaps })),
  },
].map((command) => ({ ...command, group: "Tools" }));

const editing: Command[] = [
  {
    id: "edit.drop",
    title: "Drop to the surface",
    icon: ArrowDownToLine,
    keys: ["End"],
    within: selection.panels,
    run: () => change("Drop", ask("drop", {})),
  },
  {
    id: "edit.align",
    title: "Move to the view",
    icon: Crosshair,
    run: () => change("Move", ask("align", {})),
  },
].map((command) => ({ ...command, group: "Edit", section: "pose", enabled: hasSelection }));

const framing: Command[] = [
  { id: "view.frame", title: "Frame selection", icon: Focus, keys: ["F"], run: () => frame(false) },
  { id: "view.frameAll", title: "Frame all", icon: Scan, keys: ["Home"], run: () => frame(true) },
].map((command) => ({ ...command, group: "View", section: "camera" }));

const viewing: Command[] = [
  ...SIDES.map(({ name, side, keys }) => ({
    id: `view.${name.toLowerCase()}`,
    title: `${name} view`,
    keys,
    run: () => glide(ask("side", { side })),
  })),
  {
    id: "view.orthographic",
    title: "Orthographic view",
    icon: Axis3d,
    keys: ["5"],
    checked: () => isEditing() && ask("lookout", {}).isFlat,
    run() {
      const now = ask("lookout", {});
      glide({ ...now, isFlat: !now.isFlat }, { isCut: true });
    },
  },
  ...LAYERS.map((layer) => ({
    id: `view.${layer}`,
    title: `Show ${layer}`,
    keys: layer === "grid" ? ["G"] : undefined,
    checked: () => settings.getState()[layer],
    run: () => settings.setState((now) => ({ [layer]: !now[layer] })),
  })),
].map((command) => ({ ...command, group: "Viewport" }));

const debugging = (Object.keys(DEBUG_VIEWS) as DebugView[]).map((view): Command => {
  const checked = () => stage.state.getState().debugView === view;
  return {
    id: `view.${view}`,
    title: `${DEBUG_VIEWS[view].title} view`,
    group: "View",
    section: "debug",
    enabled: () => stage.game !== undefined,
    checked,
    run: () => stage.showDebugView(checked() ? undefined : view),
  };
});

export const COMMANDS = [
  ...creating,
  ...tools,
  ...editing,
  ...framing,
  ...debugging,
  ...viewing,
].map((command): Command => ({ enabled: isEditing, ...command }));
