// The `ghosts` of a system.

import type { Ghosts } from "../index.d.ts";
import { badValue } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import type { Parts } from "./parts.ts";

export function createGhosts({ call, tickRate }: Parts): Ghosts {
  const progress = (track: string) =>
    call<{ ticks: number; recording: boolean } | null>("ghosts.progress", { track });
  return {
    record(entity, track, options = {}) {
      if (typeof entity !== "number") throw badValue("The entity to record", entity, "an entity");
      call("ghosts.record", { entity, track, ...expectOptions("record", options, ["rate"]) });
    },
    stop: (track) => void call("ghosts.stop", { track }),
    has: (track) => progress(track) !== null,
    isRecording: (track) => progress(track)?.recording ?? false,
    duration: (track) => (progress(track)?.ticks ?? 0) / tickRate,
    copy: (from, to) => void call("ghosts.copy", { from, to }),
    remove: (track) => void call("ghosts.remove", { track }),
    export: (track) => call<{ text: string }>("ghosts.export", { track }).text,
    import: (track, text) => void call("ghosts.import", { track, text }),
  };
}
