// Prints figures, and how each stands against its bar. A missed bar is printed, never hidden.

/** The value that `fraction` of `values` do not exceed, interpolating between neighbours. */
export function quantile(values, fraction) {
  const sorted = values.toSorted((a, b) => a - b);
  const place = fraction * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

/** Prints how soon the MCP server answers. */
export function printAgents({
  calls,
  onDisk,
  flushMs,
  firstQueryMs,
  scriptToResultMs,
  isInMemory,
}) {
  console.log(
    `\nagents, 95th percentile on town${isInMemory ? ", in a memory file system" : ", with the disk's flush"}`,
  );
  for (const [name, ms] of Object.entries(calls))
    printBar(ms < 20, `${ms.toFixed(1)} ms, ${name}`, "20");
  console.log(
    `  on disk an edit takes ${onDisk.toFixed(1)} ms, and a bare write and flush of the level ${flushMs.toFixed(1)} ms`,
  );
  console.log(`  the first query, which reads the level, takes ${whole(firstQueryMs)} ms`);
  printBar(
    scriptToResultMs < 300,
    `${whole(scriptToResultMs)} ms from a script edit to 600 ticks of the template`,
    "300",
  );
}

/** Prints how soon the editor answers. */
export function printEditor({ entities, open, steps, idle, agentEditMs, scriptMs }) {
  console.log(`\neditor on town, ${whole(entities)} entities: median (worst)`);
  const bar = (samples, limit, what) => {
    const [median, worst] = [quantile(samples, 0.5), Math.max(...samples)];
    printBar(median < limit, `${whole(median)} (${whole(worst)}) ms ${what}`, whole(limit));
  };
  bar(open.wallMs, 2000, "to open it");
  console.log(`          of which the main thread works ${whole(quantile(open.threadMs, 0.5))} ms`);
  console.log(`          the first time, which cooks its models: ${whole(open.firstMs)} ms`);
  for (const [name, samples] of Object.entries(steps)) {
    bar(samples, 50, `of the main thread to ${name}`);
  }
  printBar(idle.frames === 0, `${idle.frames} frames drawn in ${idle.seconds} idle seconds`, "0");
  console.log(`          in which the main thread works ${idle.threadMs.toFixed(1)} ms`);
  bar(agentEditMs, 100, "from an MCP edit to its frame");
  bar(scriptMs, 300, "from saving a script of the template to its effect in Play");
}

/** Prints the figures of the native binary. */
export function printHeadless(figures) {
  const rate = (value, how) =>
    printBar(value >= 10_000, `${whole(value)} ticks a second, template ${how}`, "10,000");
  const load = (value, how) =>
    printBar(value < 300, `${whole(value)} ms to load town, ${how}`, "300");
  console.log("\nheadless");
  rate(figures.idleTicksPerSecond, "left alone");
  rate(figures.playedTicksPerSecond, "played to the end");
  load(figures.coldLoadMs, "first time");
  load(figures.warmLoadMs, "again");
}

/** Prints the cost of posing a crowd. */
export function printAnimation({ characters, bones, posing, tick, frame, mixers, draws }) {
  console.log(`\nanimation of ${characters} characters of ${bones} bones, ms a frame`);
  const line = (name, { medianMs, p95Ms }) => [name, "", "", medianMs.toFixed(3), p95Ms.toFixed(3)];
  printTable([
    ["", "", "", "median", "p95"],
    line("Three.js: mixers, matrices and skeletons", mixers),
    line("Trefoil: sampling, blending, palettes and culling", posing),
    line("Trefoil: the tick, with its state machines", tick),
    line(`Trefoil: the whole frame, in ${draws} draws`, frame),
  ]);
  const share = (posing.medianMs + tick.medianMs) / mixers.medianMs;
  printBar(posing.medianMs <= 0.5, `${posing.medianMs.toFixed(2)} ms to pose them`, "0.5");
  printBar(share <= 0.1, `${share.toFixed(3)} of Three.js's time, with the tick`, "0.1");
}

/** Prints how long a corpus takes to import. */
export function printImports(figures) {
  console.log("\nimports");
  if (!figures) return console.log("  skipped: TREFOIL_CORPUS names no folder of models");
  const { coldSeconds, warmSeconds } = figures;
  printBar(coldSeconds <= 10, `${coldSeconds.toFixed(2)} s into an empty project`, "10");
  printBar(warmSeconds <= 0.3, `${warmSeconds.toFixed(3)} s again`, "0.3");
}

/** Prints what a player downloads, and how long publishing takes. */
export function printDownload({ templates, peers }) {
  const kB = (bytes) => whole(bytes / 1000);
  console.log("\ndownload, kB with brotli");
  printTable([
    ["", "", "", "wasm", "first frame", "in all", "first s", "again s"],
    ...templates.map((it) => [
      it.name,
      "",
      "",
      ...[it.wasmBytes, it.firstFrameBytes, it.allBytes].map(kB),
      it.firstSeconds.toFixed(2),
      it.againSeconds.toFixed(2),
    ]),
  ]);
  printTable([
    ["", "", "", "engine", "physics", "in all"],
    ...peers.map((it) => [
      it.name,
      "",
      "",
      ...[it.engineBytes, it.physicsBytes, it.engineBytes + it.physicsBytes].map(kB),
    ]),
  ]);
  const of = (name) => templates.find((it) => it.name === name);
  const [empty, full] = [of("empty").allBytes, of("third-person").firstFrameBytes];
  const slowest = Math.max(...templates.map((it) => it.againSeconds));
  printBar(empty <= 1.3e6, `${kB(empty)} kB for empty`, "1,300");
  printBar(full <= 2.5e6, `${kB(full)} kB before third-person's first frame`, "2,500");
  printBar(slowest < 2, `${slowest.toFixed(2)} s to publish again`, "2");
}

/** Prints what scripts pay, in both hosts. */
export function printScripts(rows) {
  const of = (host, variant) => rows.find((row) => row.host === host && row.variant === variant);
  const ratio = ({ host, medianMs }) => medianMs / of(host, "bare").medianMs;
  console.log("\nscripts, ms a tick");
  printTable([
    ["", "", "", "median", "p95", "bytes"],
    ...rows.map(({ host, variant, medianMs, p95Ms, bytes }) => {
      return [host, variant, "", medianMs.toFixed(3), p95Ms.toFixed(3), String(bytes ?? "")];
    }),
  ]);
  for (const variant of ["query", "fields"]) {
    const { medianMs, bytes } = of("chromium", variant);
    printBar(medianMs <= 0.3, `${medianMs.toFixed(3)} ms for ${variant} in Chromium`, "0.3");
    printBar(bytes < 10_000, `${bytes} bytes of garbage for it`, "under one an entity");
  }
  for (const row of rows.filter(({ variant }) =>
    ["query", "fields", "columns"].includes(variant),
  )) {
    printBar(ratio(row) <= 3, `${ratio(row).toFixed(1)}× bare, ${row.variant}, ${row.host}`, "3×");
  }
  for (const { host, variant, medianMs } of rows.filter((row) =>
    /single|triple/.test(row.variant),
  )) {
    printBar(medianMs < 2, `${medianMs.toFixed(2)} ms for 1,000 ${variant} prefabs, ${host}`, "2");
  }
}

/** Prints a figure beside its bar. */
export function printBar(met, figure, bar) {
  console.log(`  ${met ? "met   " : "MISSED"}  ${figure} (bar: ${bar})`);
}

/** Prints lines of text cells: three columns of names, then figures. */
export function printTable(lines) {
  const NAME_COLUMNS = 3;
  const widths = lines[0].map((_, at) => Math.max(...lines.map((line) => line[at].length)));
  const pad = (cell, at) =>
    at < NAME_COLUMNS ? cell.padEnd(widths[at]) : cell.padStart(widths[at]);
  for (const line of lines) console.log(`  ${line.map(pad).join("  ")}`);
}

/** A number, rounded and with commas. */
export function whole(value) {
  return Math.round(value).toLocaleString("en-US");
}
