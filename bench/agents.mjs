// Measures the MCP server from the official client's side: queries and edits on the town's 16,700
// entities, and the way from a script edit to a result.

import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { writeProject } from "./projects.mjs";
import { quantile } from "./report.mjs";
import { makeScene } from "./scenes.mjs";

/** A file system in memory, where a flush costs nothing. */
const MEMORY = "/dev/shm";
const SAMPLES = 200;

const thing = (index) => `thing-${(index * 7919) % 16_000}`;
const place = (index) => ({ component: "Transform", field: "position", value: [index, 0.5, 1] });

/** Each gives the call for a sample. They run in this order. */
const CALLS = {
  "query by id": (index) => ["scene_query", { ids: [thing(index)] }],
  "query by component": (index) => ["scene_query", { with: ["Model"], offset: index }],
  "query by text": (index) => ["scene_query", { search: `thing-${index}` }],
  "query by place": (index) => ["scene_query", { near: [index, 0, 0], radius: 20 }],
  "set a field": (index) => ["scene_set_property", { entity: thing(index), ...place(index) }],
  "create an entity": (index) => [
    "scene_create_entity",
    { id: `new-${index}`, components: { Transform: {} } },
  ],
  "destroy an entity": (index) => ["scene_destroy_entity", { entity: `new-${index}` }],
  "a batch of 10, far apart": (index) => {
    const command = (_, at) => ({
      op: "setField",
      entity: thing(10 * index + at),
      ...place(-index),
    });
    return ["scene_mutate", { commands: Array.from({ length: 10 }, command) }];
  },
  undo: () => ["history", { action: "undo" }],
};

export async function measureAgents({ binary, out, rounds }) {
  const isInMemory = existsSync(MEMORY);
  const quick = mkdtempSync(join(isInMemory ? MEMORY : out, "trefoil-bench-"));
  const [disk, template] = [join(out, "agents-town"), join(out, "agents-template")];
  const figures = { isInMemory, calls: {} };
  try {
    writeProject(join(quick, "town"), makeScene("town"));
    await serve(binary, join(quick, "town"), async (time) => {
      figures.firstQueryMs = await time("scene_query", {});
      // The first save also puts the file in canonical form.
      await time(...CALLS["set a field"](SAMPLES));
      for (const [name, call] of Object.entries(CALLS)) {
        figures.calls[name] = quantile(
          await sample(SAMPLES, (index) => time(...call(index))),
          0.95,
        );
      }
    });
  } finally {
    rmSync(quick, { recursive: true, force: true });
  }

  writeProject(disk, makeScene("town"));
  await serve(binary, disk, async (time) => {
    const edits = await sample(SAMPLES, (index) => time(...CALLS["set a field"](index)));
    figures.onDisk = quantile(edits, 0.95);
  });
  const level = readFileSync(join(disk, "scenes", "main.level.json"));
  const flush = () => timed(() => writeFileSync(join(disk, "flushed"), level, { flush: true }));
  figures.flushMs = quantile(await sample(SAMPLES, flush), 0.95);

  rmSync(template, { recursive: true, force: true });
  execFileSync(binary, ["new", template]);
  await serve(binary, template, async (time) => {
    const script = readFileSync(join(template, "scripts", "quest.ts"), "utf8");
    const loop = async (index) => {
      const content = script.replace("i < 16", `i < ${17 + index}`);
      const written = await time("codegen_write_file", { path: "scripts/quest.ts", content });
      return written + (await time("runtime_run", { ticks: 600, watch: ["Quest.found"] }));
    };
    figures.scriptToResultMs = quantile(await sample(4 * rounds, loop), 0.5);
  });
  return figures;
}

/** Runs `work` with a function that makes a call, which must have an effect, and gives its time. */
async function serve(command, dir, work) {
  const env = { TREFOIL_STATE: `${dir}-state` };
  rmSync(env.TREFOIL_STATE, { recursive: true, force: true });
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(new StdioClientTransport({ command, args: ["mcp", dir], env }));
  const call = async (name, args) => {
    const { text } = (await client.callTool({ name, arguments: args })).content[0];
    const { ok, status = "done", stopped = "ticks" } = JSON.parse(text);
    if (!ok || status !== "done" || stopped !== "ticks") throw new Error(`${name} gave ${text}`);
  };
  await work((name, args) => timed(() => call(name, args))).finally(() => client.close());
}

async function sample(count, measure) {
  const values = [];
  for (let index = 0; index < count; index++) values.push(await measure(index));
  return values;
}

async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
