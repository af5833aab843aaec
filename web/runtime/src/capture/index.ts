// The page as `crates/capture` drives it: it draws the snapshots that it is given, and never ticks.
// It has no devices and no clock, and hears of no saves.

import { Game } from "../game.js";
import { element } from "../page/screen.js";
import { fetchCode, fetchGame } from "../page/server.js";
import type { FrameCost } from "../presenter/cost/index.js";
import type { DebugView } from "../presenter/cost/legends.js";
import { type Problem, ProblemError, toProblem } from "../problem.js";
import { type Screens, startScreens } from "../ui/index.js";
import { Complaints } from "./complaints.js";
import {
  adapterOf,
  drawSky,
  type Evidence,
  Film,
  hearDevice,
  type Times,
  timeFrames,
} from "./film.js";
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
  view: DebugView | null;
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
  /** How to read the debug view. */
  legend: string | undefined;
  measured: (Times & { frame: FrameCost }) | undefined;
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
    const inspector = await presenter.inspect();
    const legend = inspector.show(order.view ?? undefined);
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
    const drawAll = () => {
      presenter.solids.forgetShadows();
      draw();
    };
    const shoot = async () => {
      drawAll();
      const evidence = film.develop(sky);
      await hearDevice(presenter);
      return evidence;
    };
    const known = complaints.all.length;
    const first = await shoot();
    // A shader that does not compile spoils its first frame. Three.js leaves it out of the next.
    const evidence = complaints.all.length > known ? await shoot() : first;
    refuseIfLost(complaints);
    const measured = order.measure
      ? {
          frame: await inspector.measure(drawAll),
          ...(await timeFrames(canvas, inspector, drawAll)),
        }
      : undefined;
    finishAnimations();
    refuseIfLost(complaints);
    return {
      hash: engine.hash(),
      tick: engine.tick(),
      backend: presenter.backend,
      adapter: adapterOf(presenter),
      evidence,
      problems: complaints.all,
      isSpent: complaints.haveLasting,
      legend,
      measured,
    };
  }

  window.trefoilCapture = (order) =>
    take(order).then(
      (Ok) => ({ Ok }),
      (thrown: unknown) => ({ Err: toProblem(thrown) }),
    );
}

function refuseIfLost(complaints: Complaints): void {
  const lost = complaints.all.find(({ code }) => code === "T0805");
  if (lost) throw new ProblemError({ ...lost, remedy: "Ask for a smaller picture, or draw less." });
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
    // crates/capture tries again, in software if it must.
    recovers: false,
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
