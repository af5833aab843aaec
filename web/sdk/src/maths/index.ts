// The maths that "trefoil" exports.

import type { Port } from "../host/port.ts";
import type * as Api from "../index.d.ts";

export type Maths = Pick<typeof Api, never>;

export function createMaths(_math: Math, _port: Port): Maths {
  return {};
}
