// Keeps the best run between visits. The simulation cannot read the browser's storage, so the run
// goes in as a message, and a replay has it too.

import { defineView } from "trefoil/view";
import { COURSE_SEED } from "../rules.ts";
import { BestRunFound, BestRunMade } from "../state.ts";

const KEY = `endless-hopper.best.${COURSE_SEED}`;

defineView({
  id: "memory",
  setup({ events, send }) {
    events.on(BestRunMade, (run) =>
      carefully(() => localStorage.setItem(KEY, JSON.stringify(run))),
    );
    carefully(() => {
      const kept = localStorage.getItem(KEY);
      if (kept) send(BestRunFound, JSON.parse(kept));
    });
  },
});

/** Storage may be full, forbidden or damaged. The game is as playable without it. */
function carefully(work: () => void): void {
  try {
    work();
  } catch (error) {
    console.warn("The best run is not kept:", error);
  }
}
