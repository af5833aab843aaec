// The page as `crates/capture` drives it: it draws the snapshots that it is given, and never ticks.
// It has no devices and no clock, and hears of no saves.

import { Game } from "../game.js";
import { element } from "../page/screen.js";
import { fetchCode, fetchGame } from "../page/server.js";
import { type Problem, ProblemError, toProblem } from "../problem.js";
import { type Screens, startScreens } from "../ui/index.js";
import { Complaints } from "./complaints.js";
import { adapterOf, drawSky, type Evidence, Film, hearDevice, timeFrames } from "./film.js";
import { finishAnimations, Loads } from "./settling.js";

interface Order {
  /** In base 64. */
  snapshot: string;
  /** In place of the game's: the words of a `CameraShot`, and the distance to what it frames. */
  camera: { shot: number[]; depth: number | null } | null;
  width: number;
  height: number;
  hud: boolean;
  measure: boolean;
}

/** `Taken` in crates/capture/src/page.rs. */
interface Taken {
  hash: string;
  tick: number;
  backend: string;
  adapter: string;
  evidence: Evidence;
  problems: Problem[];
  /** Whether the next picture needs a new page. */
  isSpent: boolean;
  timesMs: number[];
  drawCalls: number;
  triangles: number;
}

declare global {
  interface Window {
    trefoilCapture(order: Order): Promise<{ Ok: Taken } | { Err: Problem }>;
  }
}

/** Starts to load the game, and takes orders for pictures of it. */
export function serveCaptures(): void {
  const canvas = element("game", HTMLCanvasElement);
  const [complaints, loads, film] = [new Complaints(), new Loads(), new Film(canvas)];
  element("loading", HTMLElement).hidden = true;
  const ownElements = new Set(document.body.children);
  const started = start(canvas, complaints);
  let screens: Screens | undefined;

  async function take(order: Order): Promise<Taken> {
    const game = await started;
    const { engine, presenter, views } = game;
    const manifest = (await fetchCode()).views;
    // Each picture has new views, which remember nothing of another state.
    views.dispose();
    screens?.dispose();
    for (const child of [...document.body.children]) if (!ownElements.has(child)) child.remove();
    localStorage.clear();
    complaints.forgetViews();
    // They start before the restore, so that this browser's language stays out of the state.
    screens = startScreens(
      { engine, canvas, fileUrl, storageKey: "", isLaunch: false },
      () => undefined,
    );
    game.restore(bytesOf(order.snapshot));
    if (order.camera) {
      engine.lookFrom(Uint32Array.from(order.camera.shot), order.camera.depth ?? undefined);
    }
    while (innerWidth !== order.width || innerHeight !== order.height) await nextTask();
    presenter.resize(order.width, order.height, 1);
    document.body.classList.toggle("bare", !order.hud);
    await views.load(manifest);

    // A view's frame may start a load, and the end of a load may call for another frame.
    const draw = () => {
      views.draw(1, 0);
      screens?.afterFrame(0);
    };
    let sky: Uint8ClampedArray = new Uint8ClampedArray();
    const isLoaded = await loads.settle(views.ready, () => {
      drawSky(presenter, draw);
      sky = film.expose();
    });
    if (!isLoaded) complaints.unfinished();
    const { info } = presenter.renderer;
    info.autoReset = false;
    const shoot = async () => {
      info.reset();
      draw();
      const shot = { ...info.render, evidence: film.develop(sky) };
      await hearDevice(presenter);
      return shot;
    };
    const known = complaints.all.length;
    const first = await shoot();
    // A shader that does not compile spoils its first frame. Three.js leaves it out of the next.
    const { evidence, drawCalls, triangles } =
      complaints.all.length > known ? await shoot() : first;
    const timesMs = order.measure ? await timeFrames(canvas, draw) : [];
    finishAnimations();

    const lost = complaints.all.find(({ code }) => code === "T0805");
    if (lost)
      throw new ProblemError({ ...lost, remedy: "Ask for a smaller picture, or draw less." });
    return {
      hash: engine.hash(),
      tick: engine.tick(),
      backend: presenter.backend,
      adapter: adapterOf(presenter),
      evidence,
      problems: complaints.all,
      isSpent: complaints.haveLasting,
      timesMs,
      drawCalls,
      triangles: Math.round(triangles),
    };
  }

  window.trefoilCapture = (order) =>
    take(order).then(
      (Ok) => ({ Ok }),
      (thrown: unknown) => ({ Err: toProblem(thrown) }),
    );
}

async function start(canvas: HTMLCanvasElement, complaints: Complaints): Promise<Game> {
  const wasm = fetch("trefoil_wasm_bg.wasm");
  const game = await fetchGame();
  if (typeof game !== "string") throw new Error("The server has no game.");
  return Game.start({
    canvas,
    game,
    wasm,
    modelUrl: (hash) => `cooked/${hash}.glb`,
    fileUrl,
    onProblem: (problem) => complaints.ofGame(problem),
    onViewProblem: (problem) => complaints.ofViews(problem),
    onConsole: () => {},
  });
}

function fileUrl(hash: string): string {
  return `cooked/${hash}.bin`;
}

function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

function bytesOf(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
