// Checks that `physics` times what it says: bodies that are awake and have collided, in every variant,
// and in Trefoil a simulation that has the same bits as the native one.

import { execFileSync } from "node:child_process";
import { TICKS_PER_SECOND } from "./scenes.mjs";

const GRAVITY = 9.81;
const LEAST_SHARE = 0.95;

/** Runs in a page. A body that sleeps has no velocity. */
function readBodies() {
  if (window.peer) return { tick: window.peer.tick, velocities: window.peer.velocities() };
  const bodies = window.trefoil.entities().flatMap(({ components }) => components.RigidBody ?? []);
  const velocities = bodies.map(({ linearVelocity = [0, 0, 0] }) => linearVelocity);
  return { tick: window.trefoil.tick(), velocities };
}

/** All runs must be at one tick, with nearly all their bodies moving and out of free fall. */
export async function checkHeaps(runs) {
  let firstTick;
  for (const { page, errors } of runs) {
    const { tick, velocities } = await page.evaluate(readBodies);
    const freeFall = (-GRAVITY * tick) / TICKS_PER_SECOND;
    const share = (test) => velocities.filter(test).length / velocities.length;
    const awake = share((velocity) => velocity.some((part) => part !== 0));
    const struck = share(([, y]) => y > 0.99 * freeFall);
    if (!(awake >= LEAST_SHARE && struck >= LEAST_SHARE)) {
      errors.push(`at tick ${tick}, ${awake} of its bodies are awake and ${struck} have collided`);
    }
    firstTick ??= tick;
    if (tick !== firstTick) errors.push(`it is at tick ${tick}, and another at ${firstTick}`);
  }
}

/** Gives the hash of each of Trefoil's runs, beside that of the project in `dir` run natively. */
export async function checkHashes(runs, binary, dir) {
  const hashes = [];
  let native;
  for (const { variant, page } of runs) {
    const [tick, hash] = await page.evaluate(() => [window.trefoil.tick(), window.trefoil.hash()]);
    const args = ["run", dir, "--headless", "--json", "--ticks", String(tick)];
    native ??= JSON.parse(execFileSync(binary, args, { maxBuffer: 2 ** 30 })).hash;
    hashes.push({ ...variant, tick, hash, native });
  }
  return hashes;
}
