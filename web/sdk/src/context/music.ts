// The `music` of a system.

import type { MusicControl } from "../index.d.ts";
import type { Parts } from "./parts.ts";

export function createMusic(_: Parts): MusicControl {
  return {};
}
