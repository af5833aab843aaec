// Play, put together: it borrows the stage for one run at a time.

import type { Game } from "@trefoil/runtime/internal";
import { showPanel } from "../api/actions.js";
import { Refused } from "../api/messages.js";
import { project } from "../project/index.js";
import type { Restock } from "../project/types.js";
import { stage } from "../stage/index.js";
import type { Driver } from "../stage/types.js";
import { blockers, followProject, takeRestock } from "./following.js";
import { Run } from "./run.js";
import { meters, NO_RUN, state } from "./state.js";
import type { Play } from "./types.js";

let present: { run: Run; unfollow(): void } | undefined;

const driver: Driver = {
  edit(name, edits) {
    if (edits.length > 0)
      return change(({ engine }) => engine.playEdit(name, JSON.stringify(edits)));
    driver.preview([]);
    return [];
  },
  preview: (edits) => present?.run.preview(edits),
};

export const play: Play = {
  state,
  meters,
  start,
  pause: () => running().setPlaying(false),
  resume() {
    const run = running();
    run.setPlaying(true);
    showPanel("viewport", { focus: false });
    run.focus();
    // The viewport may have been behind another tab until now.
    if (!stage.canvas.isConnected) setTimeout(() => run.focus());
  },
  step: (ticks = 1) => running().step(ticks),
  frame: (seconds) => running().frame(seconds),
  seek: (tick) => running().seek(tick),
  setTimeScale(timeScale) {
    state.setState({ timeScale });
    stage.game?.engine.setTimeScale(timeScale);
  },
  undo: () => change(({ engine }) => engine.playUndo()),
  redo: () => change(({ engine }) => engine.playRedo()),
  holdValues: (ids) => change(({ engine }) => engine.playHold([...ids])),
  stop() {
    if (!present) return;
    const { run, unfollow } = present;
    present = undefined;
    unfollow();
    run.end();
    state.setState({ ...NO_RUN, played: stage.state.getState().shown });
    stage.restore();
  },
  changes() {
    const { mode, shown, status } = stage.state.getState();
    const isBack = mode === "edit" && status === "ready" && shown === state.getState().played;
    return isBack ? JSON.parse(stage.game?.engine.playChanges() ?? "[]") : [];
  },
  takeProfile: () => JSON.parse(stage.game?.engine.playProfile() ?? '{"ticks":0,"costs":[]}'),
  recording: () => present && stage.game?.engine.recording(),
};

async function start({ paused = false } = {}): Promise<void> {
  if (present || state.getState().isStarting) return;
  state.setState({ isStarting: true });
  // What is saved while the game is being set up is taken in once it is there.
  const missed: Restock[] = [];
  const stopListening = project.onRestock((restock) => missed.push(restock));
  try {
    const [game, { views, sourceMap }] = await Promise.all([
      stage.started,
      project.stock({ levels: false }),
    ]);
    const errors = blockers(project.state.getState().problems);
    if (errors.length > 0) throw new Refused(errors);
    await stage.takeOver(driver);
    showPanel("viewport", { focus: false });
    game.scripts.sourceMap = sourceMap;
    const run = new Run(game, views);
    present = { run, unfollow: followProject(run) };
    stopListening();
    const loaded = Promise.all([run.loadViews(), run.accompany()]);
    for (const restock of missed) takeRestock(run, restock);
    await loaded;
    if (present?.run === run && !paused) play.resume();
  } catch (thrown) {
    // With no run, Stop would not give the stage back.
    if (!present && stage.state.getState().mode !== "edit") stage.restore();
    throw thrown;
  } finally {
    stopListening();
    state.setState({ isStarting: false });
  }
}

function running(): Run {
  if (!present) throw new Error("No game is in play.");
  return present.run;
}

function change<Result>(work: (game: Game) => Result): Result {
  return running().change(work);
}
