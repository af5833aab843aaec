// The page of `trefoil play`: starts the game, keeps it running, and follows the project's saves.

import { Driver } from "../drive.js";
import { Game } from "../game.js";
import { toProblem } from "../problem.js";
import { createHandle, type Page } from "./handle.js";
import { element, Line, LoadingBar, Overlay } from "./screen.js";
import { type Change, fetchCode, fetchGame, watchProject } from "./server.js";
import { attachShortcuts } from "./shortcuts.js";

/** The part of the loading bar that the game's data takes; its models take the rest. */
const DATA_SHARE = 0.3;
const RELOADED = "reloaded by a save";

export function play(query: URLSearchParams): void {
  const canvas = element("game", HTMLCanvasElement);
  const status = new Line("status");
  const loading = new LoadingBar();
  const overlay = new Overlay();
  let driver: Driver | undefined;

  const page: Page = {
    ready: start(),
    frame: (seconds) => advance((it) => it.frame(seconds)),
    step: (ticks) => advance((it) => it.step(ticks)),
    problems: () => overlay.problems,
  };
  window.trefoil = createHandle(page);
  page.ready.catch((thrown: unknown) => {
    loading.hide();
    if (overlay.problems.length === 0) overlay.addRunning(toProblem(thrown));
  });

  async function start(): Promise<void> {
    const wasm = fetch("trefoil_wasm_bg.wasm");
    await watchProject(follow);
    const [data, code] = await Promise.all([fetchGame(), fetchCode()]);
    if (typeof data !== "string") {
      overlay.setBuilt(data);
      throw new Error(data.map((problem) => problem.cause).join("\n"));
    }
    loading.show(DATA_SHARE);
    const backend = query.get("backend");
    const game = await Game.start({
      canvas,
      game: data,
      sourceMap: code.sourceMap,
      wasm,
      modelUrl: (hash) => `cooked/${hash}.glb`,
      fileUrl: (hash) => `cooked/${hash}.bin`,
      backend: backend === "webgpu" || backend === "webgl2" ? backend : "auto",
      seed: BigInt(query.get("seed") ?? 0),
      onProgress: (done, total) =>
        loading.show(DATA_SHARE + (1 - DATA_SHARE) * (done / (total || 1))),
      onProblem: (problem) => overlay.addRunning(problem),
      onViewProblem: (problem) => overlay.addViewing(problem),
      onConsole: (line, level) => console[level]("%s", line),
    });
    if (query.get("record") !== "off") game.engine.record();
    document.title = game.engine.name();
    driver = new Driver(game, canvas);
    attachShortcuts(game.engine);
    const isLaunch = query.has("launch") || !(query.has("manual") || wasReloadedByASave());
    const storageKey = `${location.pathname} ${game.engine.name()}`;
    const adapts = !query.has("manual");
    game.presenter.picture.quality.begin({ asked: query.get("quality"), storageKey, adapts });
    await Promise.all([game.views.load(code.views), game.accompany({ storageKey, isLaunch })]);
    if (!query.has("manual")) await game.warm();
    page.game = game;
    if (query.has("manual")) loading.hide();
    else
      driver.start(
        () => {
          loading.hide();
          showLines(game);
        },
        (thrown) => {
          loading.hide();
          overlay.addRunning(toProblem(thrown));
        },
      );
  }

  function advance(run: (driver: Driver) => void): void {
    if (!page.game || !driver) throw new Error("The game has not started: await trefoil.ready.");
    run(driver);
    showLines(page.game);
  }

  function showLines({ engine }: Game): void {
    status.show(engine.paused ? `Paused at tick ${engine.tick()}: F8 plays, F9 steps` : "");
  }

  function follow(change: Change): void {
    if (change.type === "problems" && (page.game || change.problems.length > 0)) {
      overlay.setBuilt(change.problems);
    } else if (change.type === "scripts" && page.game) {
      overlay.clearRunning();
      page.game.swapScripts(JSON.stringify(change.scripts), change.sourceMap);
    } else if (change.type === "views" && page.game) {
      overlay.clearViewing();
      void page.game.views.load(change.views);
    } else if (change.type === "definitions" && page.game) {
      page.game.engine.redefine(JSON.stringify(change.definitions));
    } else {
      history.replaceState(RELOADED, "");
      location.reload();
    }
  }
}

/** Someone who is editing the level has no wish to meet the title screen after each save. */
function wasReloadedByASave(): boolean {
  const wasReloaded = history.state === RELOADED;
  history.replaceState(null, "");
  return wasReloaded;
}
