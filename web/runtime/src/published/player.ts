// The code of a published page: starts the game once its files have come, and keeps it running.

import { Driver } from "../drive.js";
import { Game } from "../game.js";
import type { Backend } from "../presenter/renderer.js";
import { type Problem, placeOf, toProblem } from "../problem.js";
import type { Launch } from "./boot.js";
import { type Choice, RELOAD } from "./cover.js";
import { settleWorker } from "./offline.js";
import { siteOf } from "./site.js";

const NO_BACKEND = "T0801";
const DEVICE_LOST = "T0805";

export function play(launch: Launch): void {
  const { manifest, player, cover, downloads } = launch;
  const query = new URLSearchParams(location.search);
  const canvas = document.getElementById("game") as HTMLCanvasElement;
  const problems: Problem[] = [];
  let game: Game;
  let driver: Driver | undefined;

  const ready = start();
  ready.catch(crash);
  // For tests, and for whoever looks into a player's bug.
  const trefoil = {
    ready,
    frame: (seconds: number) => advance(() => driver?.frame(seconds)),
    step: (ticks: number) => advance(() => driver?.step(ticks)),
    warm: () => game.warm(),
    tick: () => game.engine.tick(),
    hash: () => game.engine.hash(),
    recording: () => game.engine.recording(),
    problems: () => problems,
    get game() {
      return game;
    },
  };
  Object.assign(window, { trefoil });

  async function start(): Promise<void> {
    const base = new URL(".", document.baseURI);
    const [site, backend] = await Promise.all([
      siteOf(manifest, base, downloads),
      chooseBackend(query.get("backend")),
      launch.arrived,
    ]);
    game = await Game.start({
      ...site,
      fetchLevel(path) {
        downloads.reset();
        return site.fetchLevel(path);
      },
      canvas,
      wasm: launch.engine,
      backend,
      viewUrl: () => player.views?.folder ?? "",
      onProblem: report,
      onConsole: (text, level) => console[level]("%s", text),
    });
    game.engine.record();
    driver = new Driver(game, canvas);
    const isLaunch = !query.has("manual") || query.has("launch");
    const [{ storageKey }, adapts] = [manifest, !query.has("manual")];
    game.presenter.picture.quality.begin({ asked: query.get("quality"), storageKey, adapts });
    await Promise.all([
      player.views && game.views.load(player.views),
      game.accompany({ storageKey, isLaunch }),
    ]);
    if (query.has("manual")) cover.lift();
    else {
      await game.warm();
      driver.start(afterFrame, crash);
    }
    void settleWorker(player);
  }

  function advance(run: () => void): void {
    try {
      run();
      afterFrame();
    } catch (thrown) {
      crash(thrown);
    }
  }

  function afterFrame(): void {
    if (!game.loading) cover.lift();
  }

  /** A player can do nothing about most problems, and the game goes on. */
  function report(problem: Problem): void {
    problems.push(problem);
    const { code, severity, cause, remedy } = problem;
    const text = [code, placeOf(problem), cause, remedy].filter(Boolean).join(" ");
    console[severity === "error" ? "error" : "warn"]("%s", text);
    if (code === DEVICE_LOST) stop("The picture was lost", problem.cause);
  }

  function crash(thrown: unknown): void {
    const problem = toProblem(thrown);
    problems.push(problem);
    if (problem.code === NO_BACKEND) {
      const detail =
        "It needs WebGPU or WebGL2. Turn on hardware acceleration in the browser's settings, or " +
        "try a current Chrome, Edge, Firefox or Safari.";
      cover.fail("This browser cannot draw the game", detail, RELOAD);
    } else {
      console.error(thrown);
      stop("The game has stopped", `${problem.cause} (${problem.code})`);
    }
  }

  function stop(title: string, detail: string): void {
    const replay = driver && lastWords(game);
    const save: Choice[] = replay
      ? [["Save a replay for its maker", () => download(`${manifest.name}.replay`, replay)]]
      : [];
    driver?.dispose();
    cover.fail(title, detail, RELOAD, ...save);
    try {
      game?.dismiss();
    } catch {
      // Sound and screens cannot take their leave of an engine that has crashed.
    }
  }
}

/** Three.js would warn of each browser that has no WebGPU. */
async function chooseBackend(asked: string | null): Promise<Backend | "auto"> {
  if (asked === "webgpu" || asked === "webgl2") return asked;
  const { gpu } = navigator as { gpu?: { requestAdapter(options: object): Promise<unknown> } };
  const adapter = await gpu?.requestAdapter({ featureLevel: "compatibility" }).catch(() => null);
  return adapter ? "auto" : "webgl2";
}

/** The recording, if the engine can still give it. */
function lastWords(game: Game): Uint8Array | undefined {
  try {
    return game.engine.recording();
  } catch {
    return undefined;
  }
}

function download(name: string, bytes: Uint8Array): void {
  const href = URL.createObjectURL(new Blob([bytes.slice()]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}
