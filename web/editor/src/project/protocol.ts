// What the page and `trefoil edit` say to each other. crates/editor/src/protocol.rs is its twin.

import type { Problem } from "@trefoil/runtime/internal";
import type { AgentCall, Change, ProjectState, Restock } from "./types.js";

/** The most bytes in one request. */
export const MAX_MESSAGE_BYTES = 64 << 20;

/** Members of the state. `null` stands for one that is absent now. */
export type Members = { [Name in keyof ProjectState]?: ProjectState[Name] | null };

export type Push =
  | { type: "hello"; state: Members; calls: AgentCall[] }
  | { type: "state"; state: Members; change: Change | null }
  | { type: "restock"; restock: Restock }
  | { type: "resync" }
  | { type: "agent"; call: AgentCall }
  | { type: "answer"; id: number; reply: unknown }
  | { type: "refusal"; id: number | null; problems: Problem[] };
