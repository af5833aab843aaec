// What tests hear of a game. The other end is crates/trial/src/session/ear.rs.

import { expectText, Fault } from "../runtime/fault.ts";
import { type Channel, expectCount } from "./channel.ts";
import type { Hearing } from "./sounds.d.ts";

interface Status {
  layers: string[];
  buses: { name: string; gain: number }[];
}

export function createHearing(channel: Channel): Hearing {
  const ask = <T>(about: string, more?: object) => channel.ask<T>({ op: "sound", about, ...more });
  return {
    played(sound = null, since = 0) {
      return ask("played", {
        sound: sound === null ? null : expectText("The sound", sound),
        since: expectCount("`since`", since, 0, 2 ** 32 - 1),
      });
    },
    playing: () => ask("playing"),
    captions: () => ask("captions"),
    layers: () => ask<Status>("status").layers,
    gain(name) {
      const { buses } = ask<Status>("status");
      const bus = buses.find((it) => it.name === expectText("The bus", name));
      if (bus) return bus.gain;
      const known = buses.map((it) => it.name);
      const remedy = channel.ask<string>({ op: "suggest", name, known });
      throw new Fault("T1103", `There is no bus "${name}" that has been heard from.`, remedy);
    },
  };
}
