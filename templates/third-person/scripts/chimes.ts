// The gate hums once it is lit. Every other sound is set off by the triggers in audio/.

import { AudioSource, defineSystem } from "trefoil";
import { Gate, Quest } from "./quest.ts";

defineSystem({
  id: "chimes.gate",
  stage: "late",
  run({ query, world, audio }) {
    const { found, total } = world.resource(Quest);
    const isLit = total > 0 && found >= total;
    for (const [, hum] of query(Gate, AudioSource)) {
      if (hum.playing === isLit) continue;
      hum.playing = isLit;
      if (isLit) audio.play("gate.lit", { quantize: "beat" });
    }
  },
});
