// The `random` of a system.

import { Op } from "../host/port.ts";
import type { Random, RandomStream } from "../index.d.ts";
import { createDice } from "../maths/dice.ts";
import { seedWord } from "../maths/seeds.ts";
import { expectText } from "../runtime/fault.ts";
import { guardMembers } from "../runtime/guard.ts";
import type { Parts } from "./parts.ts";

export function createRandom({ link, call }: Parts): Random {
  function stream(name: string): RandomStream {
    const stream = expectText("The stream's name", name);
    const next = () => call<{ bits: number }>("random.draw", { stream }).bits / 2 ** 31;
    const members: RandomStream = {
      ...createDice(next),
      seed(...seeds) {
        call("random.seed", { stream, seed: seedWord(seeds) });
        return members;
      },
    };
    guardMembers(members, "A random stream");
    return members;
  }
  return { ...createDice(() => link.ask(Op.Random)), stream };
}
