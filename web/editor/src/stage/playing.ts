// Lending the stage to a game, and taking it back.

import { Refused, report } from "../api/messages.js";
import { redraw } from "./drawing.js";
import { inTurn, restock, review } from "./files.js";
import { engine, present, startup, state } from "./parts.js";
import { assets, newSchemas, pruneSelection, sync } from "./sync.js";
import type { Driver } from "./types.js";

export async function takeOver(driver: Driver): Promise<void> {
  const game = await startup.promise;
  // A game keeps the models that it starts with, so a collider could stay without its shape.
  await inTurn(() => void sync());
  await assets.arrived();
  // In one turn, so that no other stock comes between, and no other level in the midst of the game.
  await inTurn(async () => {
    await restock(true);
    void sync();
    begin(driver);
  });
  await game.presenter.refresh();
  redraw();
}

function begin(driver: Driver): void {
  const seed = /^\d{1,19}$/.exec(new URLSearchParams(location.search).get("seed") ?? "");
  const refusal = engine().stagePlay(BigInt(seed?.[0] ?? 0));
  if (refusal !== undefined) {
    const { status, problems } = state.getState();
    restore();
    throw new Refused(status === "broken" ? [...problems] : JSON.parse(refusal));
  }
  present.driver = driver;
  present.game?.views.forgetSchemas();
  state.setState(({ revision }) => ({ mode: "paused", revision: revision + 1 }));
}

export function restore(): void {
  if (!present.game) return;
  present.driver = undefined;
  present.game.views.load({ entries: [], lines: {} }).catch(report);
  engine().stageStop();
  void sync({ mode: "edit" });
  review();
}

/** Keeps the hierarchy, the schemas and the selection in step with a game, as its driver says. */
export function followGames(): void {
  state.subscribe((now, before) => {
    if (!present.driver || now.revision === before.revision) return;
    engine().stageNotePlay();
    pruneSelection();
    const more = newSchemas();
    if (more.schemas) state.setState(more);
  });
}
