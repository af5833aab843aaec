// Runs the benchmarks on a binary that is already built. `cargo xtask bench` builds one and calls
// this as `node bench/main.mjs --binary PATH [OPTIONS] SCENE...`.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { measureAgents } from "./agents.mjs";
import { measureAnimation } from "./animation.mjs";
import { printDrawing } from "./bars.mjs";
import { measureDownload } from "./download.mjs";
import { measureDrawing } from "./drawing.mjs";
import { measureEditor } from "./editor.mjs";
import { measureHeadless } from "./headless.mjs";
import { measureImports } from "./imports.mjs";
import {
  printAgents,
  printAnimation,
  printDownload,
  printEditor,
  printHeadless,
  printImports,
  printScripts,
} from "./report.mjs";
import { measureScripts } from "./scripts.mjs";

const { values, positionals: scenes } = parseArgs({
  allowPositionals: true,
  options: {
    binary: { type: "string" },
    rounds: { type: "string", default: "5" },
    "no-pictures": { type: "boolean", default: false },
    only: { type: "string" },
    profile: { type: "boolean", default: false },
    rasterise: { type: "boolean", default: false },
    gpu: { type: "boolean", default: false },
  },
});

const target = fileURLToPath(new URL("../target", import.meta.url));
const settings = {
  ...values,
  rounds: Number(values.rounds),
  pictures: !values["no-pictures"],
  out: join(target, "bench"),
};
mkdirSync(settings.out, { recursive: true });
process.env.TREFOIL_STATE = join(settings.out, "state");

function save(name, value) {
  writeFileSync(join(target, name), `${JSON.stringify(value, null, 2)}\n`);
}

/** What is not a drawn scene: how to measure it, and how to print it. */
const OTHERS = {
  agents: [measureAgents, printAgents],
  animation: [measureAnimation, printAnimation],
  download: [measureDownload, printDownload],
  editor: [measureEditor, printEditor],
  headless: [measureHeadless, printHeadless],
  imports: [measureImports, printImports],
  scripts: [measureScripts, printScripts],
};

/** The same, for those that have a module of their name, which is loaded only when it is wanted. */
const ON_DEMAND = {
  lifetimes: ["measureLifetimes", "printLifetimes"],
  scale: ["measureScale", "printScale"],
  streaming: ["measureStreaming", "printStreaming"],
  tour: ["measureTour", "printTour"],
};

const rows = [];

async function run(scene) {
  if (scene in ON_DEMAND) {
    const module = await import(`./${scene}.mjs`);
    OTHERS[scene] = ON_DEMAND[scene].map((name) => module[name]);
  }
  if (scene in OTHERS) {
    const [measure, print] = OTHERS[scene];
    const figures = await measure(settings);
    print(figures);
    if (figures) save(`bench-${scene}.json`, figures);
  } else {
    const measured = await measureDrawing(scene, settings);
    printDrawing(scene, measured);
    rows.push(...measured.rows);
    save("bench.json", rows);
  }
}

// A scene that fails does not cost the others their turn.
for (const scene of scenes) {
  await run(scene).catch((error) => {
    console.error(`${scene} failed:`, error);
    process.exitCode = 1;
  });
}
