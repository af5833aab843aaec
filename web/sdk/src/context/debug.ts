// The `debug` of a system.

import type { Debug } from "../index.d.ts";
import type { Parts } from "./parts.ts";

export function createDebug(_: Parts): Debug {
  return {};
}
