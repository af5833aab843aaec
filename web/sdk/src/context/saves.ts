// The `saves` of a system.

import type { SavesControl } from "../index.d.ts";
import type { Parts } from "./parts.ts";

export function createSaves(_: Parts): SavesControl {
  return {};
}
