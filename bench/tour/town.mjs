// Generates a town, and takes a probed page of it along its tour.

import { execFileSync } from "node:child_process";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));
const program = process.platform === "win32" ? "trefoil-town.exe" : "trefoil-town";
const GENERATOR = process.env.TREFOIL_TOWN ?? beside(`../../target/debug/${program}`);

/** The ticks from one waypoint to the next, by the default of the town's `Tour`. */
export const TICKS_EACH = 75;
/** Longer than a fade between levels of detail. */
const APPROACH_TICKS = 20;

/** Writes a town into an empty folder, and gives what its level file says. */
export function makeTown(dir, ...options) {
  execFileSync(GENERATOR, ["--out", dir, ...options]);
  copyFileSync(beside("vanish.ts"), join(dir, "scripts", "vanish.ts"));
  const { entities } = JSON.parse(readFileSync(join(dir, "scenes", "main.level.json")));
  const waypoints = entities
    .filter(({ components }) => components.Waypoint)
    .map(({ name, components }) => ({ name, ...components.Waypoint }));
  const props = entities.filter((it) => it.components.Model && !it.prefab);
  return { dir, props, waypoints, stops: waypoints.filter((it) => it.isStop) };
}

/** Emits an event on the next tick. */
export function send(page, event, values = {}) {
  return page.evaluate(
    (request) => {
      const { Err } = JSON.parse(window.trefoil.game.engine.viewRequest(request));
      if (Err) throw new Error(Err.cause);
    },
    JSON.stringify({ op: "send", event, values }),
  );
}

/**
 * Runs ticks and composes the frame of each, but draws none, which a software rasteriser has no time
 * for. What one frame keeps for the next is then as it would be in play.
 */
export function coast(page, ticks) {
  return page.evaluate(function coasting(ticks) {
    const { game, presenter } = window.trefoil;
    for (let tick = 0; tick < ticks; tick++) {
      game.step(1);
      presenter.solids.compose(1, innerWidth / innerHeight);
    }
  }, ticks);
}

/** Comes to a waypoint along the last of the way there. */
export async function approach(page, { order }) {
  await send(page, "TakeTour", { from: Math.max(order - APPROACH_TICKS / TICKS_EACH, 0) });
  await coast(page, APPROACH_TICKS);
}

/** Goes the whole way, and gives the probe's samples of `frames` frames before each waypoint. */
export async function lap(page, { waypoints }, { frames, rasterise = false }) {
  await send(page, "TakeTour");
  const legs = [];
  for (const waypoint of waypoints.slice(1)) {
    // A round draws one frame more than it samples.
    await coast(page, TICKS_EACH - frames - 1);
    const samples = await page.evaluate((it) => window.probe.round(it), { frames, rasterise });
    legs.push({ ...waypoint, samples });
  }
  return legs;
}

/**
 * From now on, counts the pipelines that the page compiles, and the textures that it makes or fills
 * from an image. Gives a function that reads the counts.
 */
export async function watchDevice(page) {
  await page.evaluate(() => {
    const made = { pipelines: 0, textures: 0 };
    window.made = made;
    const { gl, device } = window.graphicsWatch;
    const count = (owner, names, figure, when = () => true) => {
      for (const name of names) {
        const original = owner[name];
        owner[name] = function (...given) {
          if (when(given)) made[figure]++;
          return original.apply(this, given);
        };
      }
    };
    if (device) {
      const kinds = ["createRenderPipeline", "createComputePipeline"];
      count(device, [...kinds, ...kinds.map((it) => `${it}Async`)], "pipelines");
      count(device, ["createTexture"], "textures");
      count(device.queue, ["copyExternalImageToTexture"], "textures");
    } else {
      count(gl, ["linkProgram"], "pipelines");
      count(gl, ["createTexture"], "textures");
      // The tables of a frame are rewritten from typed arrays, which have no width.
      count(gl, ["texImage2D", "texSubImage2D"], "textures", (given) => given.at(-1)?.width);
    }
  });
  return () => page.evaluate(() => window.made);
}
