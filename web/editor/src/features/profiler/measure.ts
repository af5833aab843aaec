// Gathers the figures, for as long as someone listens. With no frames it runs no timer.

import {
  type Counts,
  type Draw,
  type FrameTimes,
  play,
  report,
  stage,
  type TickProfile,
  type Watched,
} from "../../api/index.js";

/** How many frames the graph has. */
export const FRAMES = 240;
const RENEWAL_MS = 250;
/** The systems' times are means over at least so many ticks: a browser's clock is coarse. */
const TICKS = 120;
/** The device's time is the mean of so many frames. */
const GPU_FRAMES = 30;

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
  /** Those of the last frame. */
  draws: readonly Draw[];
  /** Null if the browser does not tell it, and undefined until it has said so. */
  gpuMs: number | null | undefined;
  tier: string;
  counts: Counts;
  entities: number;
  /** In bytes. Only some browsers tell the size of their heap. */
  memory: { wasm: number; heap?: number };
}

/** Returns the function that ends it. */
export function measure(listener: (figures: Figures) => void): () => void {
  let frames: FrameTimes[] = [];
  const profiles: TickProfile[] = [];
  let gpuTimes: (number | null)[] = [];
  let last: Watched | undefined;
  let timer: number | undefined;
  let isOver = false;
  let stopWatching = () => {};

  const renew = () => {
    timer = undefined;
    const { game } = stage;
    if (!game) return;
    if (stage.state.getState().mode === "edit") frames.length = profiles.length = 0;
    frames = frames.slice(-FRAMES);
    const profile = play.takeProfile();
    if (profile.ticks > 0) profiles.push(profile);
    while (ticksOf(profiles.slice(1)) >= TICKS) profiles.shift();
    gpuTimes = gpuTimes.slice(stage.state.getState().mode === "playing" ? -GPU_FRAMES : -1);
    const told = gpuTimes.filter((it) => it !== null);
    const heap = (performance as { memory?: { usedJSHeapSize: number } }).memory?.usedJSHeapSize;
    listener({
      frames: [...frames],
      systems: systemsOf(profiles),
      draws: last?.draws() ?? [],
      gpuMs: told.length > 0 ? told.reduce((sum, it) => sum + it) / told.length : gpuTimes[0],
      tier: game.presenter.picture.tier,
      counts: game.presenter.counts(),
      entities: game.engine.countEntities(),
      memory: { wasm: game.memory.buffer.byteLength, heap },
    });
  };
  const soon = () => {
    if (!isOver) timer ??= window.setTimeout(renew, RENEWAL_MS);
  };
  const meter = (times: FrameTimes) => {
    frames.push(times);
    soon();
  };
  const watch = (frame: Watched) => {
    last = frame;
    soon();
    void frame.gpuMs.then((time) => {
      gpuTimes.push(time);
      soon();
    });
  };

  // A stage that cannot start says so itself.
  void stage.started.then(
    ({ presenter }) =>
      presenter.inspect().then((inspector) => {
        if (isOver) return;
        stopWatching = inspector.watch(watch);
        stage.redraw();
      }, report),
    () => {},
  );
  // What was timed when the panel was last open is old.
  play.takeProfile();
  play.meters.add(meter);
  const stopListening = stage.state.subscribe(soon);
  renew();
  return () => {
    isOver = true;
    clearTimeout(timer);
    play.meters.delete(meter);
    stopWatching();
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
