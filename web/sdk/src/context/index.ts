// The argument of every system. It is frozen, so that no state can be kept on it.

import type { Context } from "../index.d.ts";
import { guardMembers } from "../runtime/guard.ts";
import type { Layouts } from "../world/layouts.ts";
import type { Link } from "../world/link.ts";
import type { Call } from "../world/schema.ts";
import { createAnimation } from "./animation.ts";
import { createAudio } from "./audio.ts";
import { createCall, createEngine } from "./calls.ts";
import { createCamera } from "./camera.ts";
import { createDebug } from "./debug.ts";
import { createEvents } from "./events.ts";
import { createGhosts } from "./ghosts.ts";
import { createInput } from "./input.ts";
import { createMusic } from "./music.ts";
import type { Parts } from "./parts.ts";
import { createQuery } from "./query.ts";
import { createRandom } from "./random.ts";
import { createSaves } from "./saves.ts";
import { createStreaming } from "./streaming.ts";
import { type Clock, createTime } from "./time.ts";
import { createTimers } from "./timers.ts";
import { createTweens } from "./tweens.ts";
import { createUi } from "./ui.ts";
import { createWorld } from "./world.ts";

/** The context of a system with no time group, and that of one with. They differ only in `time`. */
export interface Contexts {
  readonly plain: Context;
  readonly grouped: Context;
}

function close<Member extends object>(name: string, member: Member): Member {
  if (name !== "query") guardMembers(member, `\`${name}\``);
  return Object.freeze(member);
}

export function createContexts(
  link: Link,
  layouts: Layouts,
  calls: readonly Call[],
  clock: Clock & { readonly tickRate: number },
): Contexts {
  const { tickRate } = clock;
  const parts: Parts = { link, layouts, tickRate, call: createCall(link, layouts, calls) };
  const context: Context = {
    query: createQuery(parts),
    world: createWorld(parts),
    time: createTime(parts, clock, false),
    input: createInput(parts),
    events: createEvents(parts),
    timers: createTimers(parts),
    tweens: createTweens(parts),
    ghosts: createGhosts(parts),
    animation: createAnimation(parts),
    random: createRandom(parts),
    camera: createCamera(parts),
    audio: createAudio(parts),
    music: createMusic(parts),
    ui: createUi(parts),
    saves: createSaves(parts),
    streaming: createStreaming(parts),
    debug: createDebug(parts),
    engine: createEngine(parts, calls),
  };
  for (const [name, member] of Object.entries(context)) close(name, member);
  const time = close("time", createTime(parts, clock, true));
  return { plain: Object.freeze(context), grouped: Object.freeze({ ...context, time }) };
}
