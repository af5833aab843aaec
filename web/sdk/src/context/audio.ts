// The `audio` of a system.

import type { AudioControl } from "../index.d.ts";
import type { Parts } from "./parts.ts";

export function createAudio(_: Parts): AudioControl {
  return {};
}
