// What the members of a system's context are made from.

import type { Layouts } from "../world/layouts.ts";
import type { Link } from "../world/link.ts";

export interface Parts {
  readonly link: Link;
  readonly layouts: Layouts;
  /** Ticks in a second. */
  readonly tickRate: number;
  /** Makes the engine call `name`. The caller knows the type of its result. */
  call<Result = void>(name: string, values?: object): Result;
}
