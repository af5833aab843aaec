// Measures the native binary by its own `run --json` figures: ticks a second, and load time.

import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { writeProject } from "./projects.mjs";
import { quantile } from "./report.mjs";
import { makeScene } from "./scenes.mjs";

/** Long enough for the template's winning input to reach the gate. */
const TICKS = "1800";

/** Gives the median of each figure over `rounds` runs. */
export function measureHeadless({ binary, out, rounds }) {
  const [template, town] = [join(out, "template"), join(out, "town")];
  rmSync(template, { recursive: true, force: true });
  execFileSync(binary, ["new", template, "--template", "third-person"]);
  writeProject(town, makeScene("town"));

  const perf = (dir, ...options) => {
    const args = ["run", dir, "--headless", "--json", ...options];
    return JSON.parse(execFileSync(binary, args, { maxBuffer: 2 ** 30 })).perf;
  };
  const median = (measure) => quantile(Array.from({ length: rounds }, measure), 0.5);
  const rate = (...options) => perf(template, "--ticks", TICKS, ...options).ticksPerSecond;
  const load = () => perf(town, "--ticks", "1").loadMs;
  return {
    idleTicksPerSecond: median(() => rate()),
    playedTicksPerSecond: median(() => rate("--input", join(template, "tests", "win.input.json"))),
    coldLoadMs: median(() => {
      rmSync(join(town, ".trefoil"), { recursive: true, force: true });
      return load();
    }),
    warmLoadMs: median(load),
  };
}
