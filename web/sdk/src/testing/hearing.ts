// What tests hear of a game. The other end is crates/trial/src/session/ear.rs.

import type { Channel } from "./channel.ts";
import type { Hearing } from "./sounds.d.ts";

export function createHearing(_channel: Channel): Hearing {
  return {};
}
