// The stage, put together. Nothing starts until `startStage` is called.

import { Game, type GameOptions, type Problem } from "@trefoil/runtime/internal";
import { log, logProblem, problemsOf, report } from "../api/messages.js";
import { project } from "../project/index.js";
import { gather } from "../project/parcels.js";
import { beforeDraw, drawn, endOwnLoop, frame, redraw, showDebugView } from "./drawing.js";
import { perform, preview } from "./edits.js";
import { close, open, reopen } from "./files.js";
import { canvas, engine, present, startup, state } from "./parts.js";
import { followGames, restore, takeOver } from "./playing.js";
import { assets } from "./sync.js";
import { tree } from "./tree.js";
import type { Stage } from "./types.js";

declare global {
  interface Window {
    /** The page begins to compile it before any of this code has come. */
    engineModule: Promise<WebAssembly.Module>;
  }
}

/** The presenter's words for a model or a panorama that it was not given. The stage says why it was not. */
const UNCOOKED = ["T0803", "T2204"];

export const stage: Stage = {
  state,
  canvas,
  started: startup.promise,
  get game() {
    return present.game;
  },
  beforeDraw,
  get frames() {
    return drawn.frames;
  },
  tree,
  open,
  close,
  entity(id) {
    const json = present.game?.engine.stageEntity(id);
    return json === undefined ? undefined : JSON.parse(json);
  },
  heading() {
    const json = present.game?.engine.stageHeading();
    return json === undefined ? undefined : JSON.parse(json);
  },
  search: (text, limit) =>
    JSON.parse(present.game?.engine.treeSearch(text, Math.min(limit, 2 ** 31)) ?? "[]"),
  edit: (name, commands) => perform(name, { type: "edit", commands }),
  create: (name, entities) =>
    perform(name, { type: "create", commands: entities.map((it) => ({ ...it, op: "create" })) }),
  perform,
  copy: (ids) => engine().stageCopy(JSON.stringify(ids)),
  preview,
  need: (paths) => assets.need(paths),
  redraw,
  frame,
  showDebugView,
  takeOver,
  restore,
};

export async function startStage(): Promise<void> {
  followGames();
  const reopened = project.ready.then(reopen).catch(report);
  try {
    const [game] = await Promise.all([Game.start(options()), project.ready]);
    endOwnLoop(game);
    game.presenter.renewed.add(redraw);
    // A page that a test drives leaves nothing to chance.
    const isManual = new URLSearchParams(location.search).has("manual");
    if (!isManual) game.engine.stageSign(crypto.getRandomValues(new Uint32Array(1))[0]);
    present.game = game;
    startup.resolve(game);
  } catch (thrown) {
    state.setState({ status: "broken", problems: problemsOf(thrown) });
    startup.reject(thrown);
    return report(thrown);
  }
  await reopened;
}

function options(): GameOptions {
  const backend = new URLSearchParams(location.search).get("backend");
  return {
    canvas,
    // The engine and the renderer start while the project is still being read.
    game: "{}",
    wasm: window.engineModule,
    modelUrl: (hash) => `cooked/${hash}.glb`,
    gatherModels: gather,
    fileUrl: (hash) => `cooked/${hash}.bin`,
    backend: backend === "webgpu" || backend === "webgl2" ? backend : "auto",
    onProblem(problem: Problem) {
      if (present.driver) logProblem(problem, "game");
      else if (!UNCOOKED.includes(problem.code)) logProblem(problem);
    },
    onConsole(text, level) {
      const known = level === "warn" ? "warning" : level === "error" ? "error" : "info";
      log({ level: known, source: "game", text });
    },
  };
}
