// What the pages of all peers share. Each offers `window.peer`, in the shape of the `window.trefoil`
// that it is measured against.

import { makeScene, TICKS_PER_SECOND } from "../scenes.mjs";
import { orbits } from "./orbits.mjs";
import { View } from "./setting.mjs";

/**
 * `build({ data, technique, backend, view, motion })` sets an engine up, and resolves to its `backend`
 * and a `draw(seconds)`. `technique` is `idiomatic`, `instanced` or `merged`, and a still scene has no
 * `motion`. An engine that needs some frames before it draws everything also gives `isSettled()`.
 */
export function offer(build) {
  window.peer = { tick: 0 };
  window.peer.ready = start(window.peer, build);
}

async function start(peer, build) {
  const options = new URLSearchParams(location.search);
  const data = makeScene(options.get("scene"));
  const isTuned = options.get("variant") === "tuned";
  const technique = isTuned ? options.get("technique") : "idiomatic";
  const view = new View(data, isTuned);
  const motion = await makeMotion(data, isTuned);
  const built = await build({ data, technique, backend: options.get("backend"), view, motion });
  const draw = (seconds) => {
    view.drive(seconds);
    built.draw(seconds);
  };

  window.probe.makeHollow();
  while (built.isSettled?.() === false) {
    await new Promise(requestAnimationFrame);
    draw(0);
  }
  window.probe.makeHollow(false);
  view.forgetShadow();

  peer.backend = built.backend;
  peer.velocities = motion?.velocities;
  peer.step = (ticks) => {
    for (let done = 0; done < ticks; done++) motion?.step?.();
    peer.tick += ticks;
  };
  peer.frame = () => {
    // Trefoil's picture is one tick behind the tick that it has just run.
    const seconds = (peer.tick - 1) / TICKS_PER_SECOND;
    peer.step(1);
    draw(seconds);
  };
}

/**
 * A motion has `each(seconds, put)`, which calls `put(index, position, rotation)` for every thing, with
 * no rotation if that never changes; and `writer(batch)`, whose result fills the batch's matrices.
 */
async function makeMotion(data, isTuned) {
  if (data.floor) return (await import("./bodies.mjs")).bodies(data, isTuned);
  return data.orbitRadius ? orbits(data) : undefined;
}
