// The `animation` of a system.

import type { AnimationControl, Entity } from "../index.d.ts";
import { badValue } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import type { Parts } from "./parts.ts";

const PLAY_OPTIONS = ["fade", "layer", "speed", "loop", "from", "next"] as const;

export function createAnimation({ call }: Parts): AnimationControl {
  const about = <Result = void>(verb: string, entity: Entity | null, values?: object) => {
    // Left out, it would mean the same as null, and hide a mistake.
    if (entity !== null && typeof entity !== "number") {
      throw badValue(`The first argument of \`${verb}\``, entity, "an entity");
    }
    return call<Result>(`animation.${verb}`, { ...values, entity });
  };
  return {
    play(entity, name, options = {}) {
      const { layer, loop, from } = expectOptions("play", options, PLAY_OPTIONS);
      const [hasLayer, hasLoop, hasFrom] = [layer, loop, from].map((it) => it !== undefined);
      about("play", entity, { ...options, name, hasLayer, hasLoop, hasFrom });
    },
    stop(entity, options = {}) {
      about("stop", entity, expectOptions("stop", options, ["layer", "fade"]));
    },
    playing: (entity, layer = "") => about("playing", entity, { name: layer }),
    setWeight(entity, name, weight, options = {}) {
      about("setWeight", entity, {
        ...expectOptions("setWeight", options, ["fade"]),
        name,
        weight,
      });
    },
    weight: (entity, name) => about<{ weight: number }>("weight", entity, { name }).weight,
    setMorph(entity, name, weight, options = {}) {
      const change = weight === null ? { release: true } : { weight };
      about("setMorph", entity, {
        ...expectOptions("setMorph", options, ["fade"]),
        name,
        ...change,
      });
    },
    clips: (of) =>
      typeof of === "string" ? about("clips", null, { name: of }) : about("clips", of),
    bone: (entity, name) => about("bone", entity, { name }),
    rootMotion: (entity) => about("rootMotion", entity),
  };
}
