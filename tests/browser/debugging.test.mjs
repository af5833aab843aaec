// What a developer gets in DevTools, checked through the protocol that DevTools itself speaks.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { test } from "node:test";
import { keep, openGame, project, trefoil } from "./harness.mjs";

const SYSTEM = `import { defineSystem } from "trefoil";

interface Erased {
  lines: number;
}

// A comment that only the source map has.
defineSystem({
  id: "count",
  run({ time }) {
    const before: number = time.tick + 40;
    const list = [
      "été 🦊",
      Math.max(before ** 2, 1),
    ];
    const after: number = list.length;
    return void after;
  },
});`;

const VIEW = `import { defineView } from "trefoil/view";

type Erased = { lines: number };

defineView({
  id: "watch",
  setup({ onFrame }) {
    onFrame(({ tick }) => {
      const before: number = tick + 70;
      const after: number = before + 1;
      return void after;
    });
  },
});`;

/** Does what DevTools does for a click on `line` of `file`: finds its code through the map. */
async function setBreakpoint(session, scripts, file, text, line) {
  for (const { scriptId, sourceMapURL } of scripts.filter((it) => it.sourceMapURL)) {
    const json = await (await fetch(sourceMapURL)).json();
    if (!json.sources.includes(file)) continue;
    assert.equal(json.sourcesContent[json.sources.indexOf(file)], text);
    assert.match(json.sources[(json.ignoreList ?? json.x_google_ignoreList)[0]], /trefoil/);
    const map = new SourceMap(json);
    const lineAt = ({ lineNumber, columnNumber }) => {
      const { originalSource, originalLine } = map.findEntry(lineNumber, columnNumber);
      return originalSource === file ? originalLine + 1 : undefined;
    };
    const start = { scriptId, lineNumber: 0 };
    const { locations } = await session.send("Debugger.getPossibleBreakpoints", { start });
    const { lineNumber, columnNumber } = locations.find((place) => lineAt(place) === line);
    const location = { scriptId, lineNumber, columnNumber };
    await session.send("Debugger.setBreakpoint", { location });
    return lineAt;
  }
  assert.fail(`no script has a map of ${file}`);
}

test("a breakpoint in the TypeScript stops on its line", async (t) => {
  const dir = project([], { "scripts/count.ts": SYSTEM, "scripts/view/watch.ts": VIEW });
  const { page, errors } = await openGame(t, dir, { width: 64, height: 36 });
  await page.evaluate(() => window.trefoil.step(1));
  const session = await page.context().newCDPSession(page);
  const scripts = [];
  session.on("Debugger.scriptParsed", (script) => scripts.push(script));
  await session.send("Debugger.enable");
  const inSystem = await setBreakpoint(session, scripts, "/scripts/count.ts", SYSTEM, 14);
  await setBreakpoint(session, scripts, "/scripts/count.ts", SYSTEM, 17);
  const inView = await setBreakpoint(session, scripts, "/scripts/view/watch.ts", VIEW, 10);

  const stops = [];
  session.on("Debugger.paused", async ({ callFrames: [{ callFrameId, location }] }) => {
    const read = async (expression) => {
      const reply = await session.send("Debugger.evaluateOnCallFrame", { callFrameId, expression });
      return reply.result.value;
    };
    const lineAt = stops.length < 2 ? inSystem : inView;
    stops.push([lineAt(location), await read("before"), await read("after")]);
    await session.send("Debugger.resume");
  });
  await page.evaluate(() => window.trefoil.frame(1 / 60));
  assert.deepEqual(stops, [
    [14, 41, undefined],
    [17, 41, 2],
    [10, 72, undefined],
  ]);

  for (const what of ["snapshot", "recording"]) {
    const bytes = readFileSync(await keep(page, dir, what), "latin1");
    assert.doesNotMatch(bytes, /sourceMappingURL|A comment/);
  }
  assert.deepEqual(errors, []);
});

test("the console prints alike in both hosts, and keeps its levels", async (t) => {
  const dir = project([], {
    "scripts/say.ts": `import { defineSystem } from "trefoil";
      defineSystem({ id: "say", run() {
        const loop: Record<string, unknown> = { nothing: undefined, nan: NaN };
        loop.self = loop;
        console.log("100%d", loop);
        console.info(new Map([["a", new Set([1n])]]), new Float32Array([0.5]));
        console.warn(new RangeError("far"), [-Infinity, () => 1]);
        console.debug(Symbol("s"), /a/g);
        console.assert(false, "sum", 3);
      } });`,
  });
  const { page } = await openGame(t, dir, { width: 64, height: 36 });
  const heard = [];
  page.on("console", (message) => heard.push([message.type(), message.args()[1]?.jsonValue()]));
  await page.evaluate(() => window.trefoil.step(1));
  await page.evaluate(() => {});
  const lines = [
    '100%d {"nothing":undefined,"nan":NaN,"self":[circular]}',
    'Map {"a" => Set {1n}} Float32Array [0.5]',
    "RangeError: far [-Infinity,a function]",
    "Symbol(s) /a/g",
    "Assertion failed: sum 3",
  ];
  assert.deepEqual(await Promise.all(heard.map(([, text]) => text)), lines);
  assert.deepEqual(
    heard.map(([type]) => type),
    ["log", "info", "warning", "debug", "error"],
  );
  const { json } = trefoil(["run", dir, "--headless", "--ticks", "1", "--json"]);
  assert.deepEqual(json.console, lines);
  assert.deepEqual(json.consoleLevels, ["log", "info", "warn", "debug", "error"]);
});
