// The `ui` of a system.

import type { UiControl } from "../index.d.ts";
import type { Parts } from "./parts.ts";

export function createUi(_: Parts): UiControl {
  return {};
}
