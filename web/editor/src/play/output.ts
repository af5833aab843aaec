// What a game prints and reports, on its way to the console.

import { type Game, type Problem, splitLevel } from "@trefoil/runtime/internal";
import { logAll, notify } from "../api/messages.js";

/** `Said` in crates/playback. */
type Said = { problem: Problem } | { text: string; place: [string, number] | null };

/** A stack trace is slow to take, so only so many lines between two `pass`es get their place. */
const MAX_PLACES = 500;

export class Output {
  readonly #game: Game;
  #placesLeft = MAX_PLACES;
  /** Only the first error of a run gets a notice. */
  #hasFailed = false;
  /** While ticks are run again, nothing that they print is kept. */
  isMuted = false;

  constructor(game: Game) {
    this.#game = game;
    game.scripts.onPrint = () => {
      if (!this.isMuted && this.#placesLeft-- > 0)
        game.engine.playPrinting(new Error().stack ?? "");
    };
  }

  pass(): void {
    this.#placesLeft = MAX_PLACES;
    const all = JSON.parse(this.#game.engine.playOutput()) as Said[];
    for (const said of all) {
      if (this.#hasFailed || !("problem" in said) || said.problem.severity !== "error") continue;
      this.#hasFailed = true;
      notify("error", said.problem.cause, "The Console has its place, and any further errors.");
    }
    logAll(
      all.map((said) => {
        if ("problem" in said) {
          const { problem } = said;
          return { level: problem.severity, source: "game", text: problem.cause, problem };
        }
        const [method, text] = splitLevel(said.text);
        const level = method === "warn" ? "warning" : method === "error" ? "error" : "info";
        const place = said.place ? { file: said.place[0], line: said.place[1] } : undefined;
        return { level, source: "game", text, place };
      }),
    );
  }

  dispose(): void {
    this.pass();
    this.#game.scripts.onPrint = undefined;
  }
}
