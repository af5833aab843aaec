// The script API, imported as "trefoil". The SDK is checked against these files, and a project gets
// a copy of them beside the declarations that are generated from the engine's schemas.

export * from "./api/animation.js";
export * from "./api/audio.js";
export * from "./api/camera.js";
export * from "./api/debug.js";
export * from "./api/engine.js";
export * from "./api/events.js";
export * from "./api/ghosts.js";
export * from "./api/input.js";
export * from "./api/math.js";
export * from "./api/music.js";
export * from "./api/queries.js";
export * from "./api/random.js";
export * from "./api/saves.js";
export * from "./api/schemas.js";
export * from "./api/streaming.js";
export * from "./api/systems.js";
export * from "./api/time.js";
export * from "./api/tweens.js";
export * from "./api/ui.js";
export * from "./api/world.js";
