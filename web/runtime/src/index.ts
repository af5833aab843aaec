// Runs a Trefoil game in a canvas.

export { splitLevel } from "../../sdk/src/runtime/levels.ts";
export type { Sound } from "./audio/index.js";
export type { Companion, Companions, Occasion } from "./companions.js";
export { attachDevices, type Devices } from "./devices/index.js";
export { download } from "./download.js";
export { Game, type GameOptions } from "./game.js";
export type { Counts } from "./presenter/cost/counts.js";
export type { Draw } from "./presenter/cost/draws.js";
export type { Watched } from "./presenter/cost/index.js";
export { DEBUG_VIEWS, type DebugView } from "./presenter/cost/legends.js";
export type { Presenter } from "./presenter/index.js";
export type { Backend } from "./presenter/renderer.js";
export { type Problem, placeOf, toProblem } from "./problem.js";
export type { Entity } from "./simulation.js";
export type { Manifest, Views } from "./view/index.js";
