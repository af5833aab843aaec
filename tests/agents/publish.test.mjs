// An agent publishes: only under .trefoil/, and never an asset that may not be redistributed.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { writeFiles } from "../browser/harness.mjs";
import { connect, contents, fromTemplate } from "./agent.mjs";

test("the least trusted agent can publish, and changes no file of the project", async () => {
  const dir = fromTemplate();
  const [original, agent] = [contents(dir), await connect(dir, { flags: ["--trust", "suggest"] })];
  assert.equal((await agent.refused("build_publish", { out: "site" })).code, "T1611");
  assert.equal((await agent.refused("build_publish", { form: "pwaa" })).nearest, "pwa");

  const measured = await agent.call("build_publish", { dryRun: true });
  assert.ok(measured.ok && !existsSync(join(dir, ".trefoil/publish")));
  const { folder, bytes, parts } = await agent.call("build_publish");
  assert.deepEqual([bytes, parts], [measured.bytes, measured.parts]);
  assert.match(readFileSync(join(dir, folder, "index.html"), "utf8"), /<canvas/);
  const zipped = await agent.call("build_publish", { form: "data", zip: true });
  assert.equal(readFileSync(join(dir, zipped.zip)).length, zipped.zipBytes);
  assert.deepEqual(contents(dir), original);

  const barred = { kind: "Import", version: 1, redistributable: false };
  writeFiles(dir, { "assets/kit/fox.glb.import.json": barred });
  const { ok, diagnostics } = await agent.call("build_publish");
  assert.deepEqual([ok, diagnostics[0].code], [false, "T1601"]);
  assert.match(diagnostics[0].cause, /fox.glb.*prefabs\/fox.prefab.json:\d+/);
});
