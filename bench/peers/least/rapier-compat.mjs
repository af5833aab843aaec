// Rapier with its wasm inside the script, as bundlers take it with no plugin.

import { init, World } from "@dimforge/rapier3d-compat";

await init();
new World({ x: 0, y: -9.81, z: 0 }).step();
