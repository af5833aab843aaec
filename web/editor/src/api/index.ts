// The editor's API. Every built-in panel and command is made with it alone.

export type { Counts, DebugView, Draw, Problem, Watched } from "@trefoil/runtime/internal";
export { DEBUG_VIEWS } from "@trefoil/runtime/internal";
export { play } from "../play/index.js";
export type * from "../play/types.js";
export { type Framed, type Framing, Preview } from "../preview/index.js";
export { project } from "../project/index.js";
export type * from "../project/types.js";
export { stage } from "../stage/index.js";
export type * from "../stage/types.js";
export * from "./actions.js";
export type * from "./data.js";
export * from "./dragging.js";
export * from "./kinds.js";
export * from "./messages.js";
export * from "./placing.js";
export * from "./preferences.js";
export * from "./reading.js";
export * from "./reasons.js";
export * from "./registry.js";
export * from "./selection.js";
export * from "./theme.js";
