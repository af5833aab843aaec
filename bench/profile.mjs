// Takes a CPU profile of a page's timed frames, saves it for Chromium's tools, and sums it up.

import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { printTable } from "./report.mjs";

const FRAMES = 120;
const SAMPLE_MICROSECONDS = 100;
const LINES = 25;
/** The function of probe.js whose time is the figure. */
const TIMED = "timedFrame";
const COLLECTOR = "(garbage collector)";

/** Sampling slows a frame, so this plays a `round` of its own, which is in no figure. */
export async function profileFrames(run, round, out) {
  const session = await run.page.context().newCDPSession(run.page);
  await run.play({ ...round, frames: 0 });
  await session.send("Profiler.enable");
  await session.send("Profiler.setSamplingInterval", { interval: SAMPLE_MICROSECONDS });
  await session.send("Profiler.start");
  await run.play({ rasterise: round.rasterise, frames: FRAMES - 1 });
  const { profile } = await session.send("Profiler.stop");
  await session.detach();
  const path = join(out, `${run.name}.cpuprofile`);
  writeFileSync(path, JSON.stringify(profile));
  return { name: run.name, path, functions: sumUp(profile) };
}

/** Each function's milliseconds a frame: in itself, and with what it calls. */
function sumUp({ nodes, samples, timeDeltas }) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  for (const node of nodes) for (const id of node.children ?? []) byId.get(id).parent = node;
  const functions = new Map();
  const entryOf = ({ callFrame: { functionName, url, lineNumber, columnNumber } }) => {
    const file = basename(url.split("?")[0]);
    const place = file.endsWith(".js") ? `${file}:${lineNumber + 1}:${columnNumber + 1}` : file;
    const key = `${functionName} ${place}`;
    if (!functions.has(key)) functions.set(key, { functionName, place, selfMs: 0, totalMs: 0 });
    return functions.get(key);
  };
  samples.forEach((id, at) => {
    const stack = [];
    for (let node = byId.get(id); node; node = node.parent) stack.push(node);
    const depth = stack.findIndex(({ callFrame }) =>
      [TIMED, COLLECTOR].includes(callFrame.functionName),
    );
    if (depth < 0) return;
    // The gap before a sample may be a wait for the animation frame; the one after it is work.
    const ms = (timeDeltas[at + 1] ?? SAMPLE_MICROSECONDS) / 1000 / FRAMES;
    entryOf(stack[0]).selfMs += ms;
    for (const entry of new Set(stack.slice(0, depth + 1).map(entryOf))) entry.totalMs += ms;
  });
  return [...functions.values()];
}

/** Prints the functions that take most time in themselves, then with what they call. */
export function printProfile({ name, path, functions }) {
  console.log(`\nProfile of ${name}, ms a frame, in ${path}`);
  for (const figure of ["selfMs", "totalMs"]) {
    const top = functions.toSorted((a, b) => b[figure] - a[figure]).slice(0, LINES);
    printTable([
      [figure === "selfMs" ? "By self time" : "By total time", "", "", "self", "total"],
      ...top.map(({ functionName, place, selfMs, totalMs }) => {
        const shown = (functionName || "(anonymous)").slice(0, 80);
        return [shown, place, "", selfMs.toFixed(3), totalMs.toFixed(3)];
      }),
    ]);
  }
}
