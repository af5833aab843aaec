// Gathers the figures, for as long as someone listens. With no frames it runs no timer.

import { type FrameTimes, play, stage, type TickProfile } from "../../api/index.js";

/** How many frames the graph has. */
export const FRAMES = 240;
const RENEWAL_MS = 250;
/** The systems' times are means over at least so many ticks: a browser's clock is coarse. */
const TICKS = 120;

export interface SystemTime {
  name: string;
  isScript: boolean;
  /** In milliseconds a tick. */
  mean: number;
  longest: number;
}

export interface Figures {
  frames: readonly FrameTimes[];
  /** The slowest first. */
  systems: readonly SystemTime[];
  draws: number;
  triangles: number;
  entities: number;
  /** In bytes. Only some browsers tell the size of their heap. */
  memory: { wasm: number; gpu: number; heap?: number };
}

/** Returns the function that ends it. */
export function measure(listener: (figures: Figures) => void): () => void {
  let frames: FrameTimes[] = [];
  const profiles: TickProfile[] = [];
  let timer: number | undefined;

  const renew = () => {
    timer = undefined;
    const { game } = stage;
    if (!game) return;
    if (stage.state.getState().mode === "edit") frames.length = profiles.length = 0;
    frames = frames.slice(-FRAMES);
    const profile = play.takeProfile();
    if (profile.ticks > 0) profiles.push(profile);
    while (ticksOf(profiles.slice(1)) >= TICKS) profiles.shift();
    const { render, memory } = game.presenter.renderer.info;
    const heap = (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize;
    listener({
      frames: [...frames],
      systems: systemsOf(profiles),
      draws: render.drawCalls,
      triangles: Math.round(render.triangles),
      entities: game.engine.countEntities(),
      memory: { wasm: game.memory.buffer.byteLength, gpu: memory.total, heap },
    });
  };
  const soon = () => {
    timer ??= window.setTimeout(renew, RENEWAL_MS);
  };
  const meter = (times: FrameTimes) => {
    frames.push(times);
    soon();
  };

  // What was timed when the panel was last open is old.
  play.takeProfile();
  play.meters.add(meter);
  stage.beforeDraw.add(soon);
  const stopListening = stage.state.subscribe(soon);
  renew();
  return () => {
    clearTimeout(timer);
    play.meters.delete(meter);
    stage.beforeDraw.delete(soon);
    stopListening();
  };
}

function ticksOf(profiles: readonly TickProfile[]): number {
  return profiles.reduce((sum, it) => sum + it.ticks, 0);
}

function systemsOf(profiles: readonly TickProfile[]): SystemTime[] {
  const ticks = ticksOf(profiles);
  const costs = profiles.flatMap((it) => it.costs);
  const systems = Array.from(
    Map.groupBy(costs, (it) => `${it.isScript} ${it.name}`).values(),
    (own) => ({
      name: own[0].name,
      isScript: own[0].isScript,
      mean: own.reduce((sum, it) => sum + it.total, 0) / ticks,
      longest: Math.max(...own.map((it) => it.longest)),
    }),
  );
  return systems.sort((a, b) => b.mean - a.mean);
}
