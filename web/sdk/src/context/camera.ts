// The `camera` of a system.

import type { CameraControl } from "../index.d.ts";
import type { Parts } from "./parts.ts";

export function createCamera(_: Parts): CameraControl {
  return {};
}
