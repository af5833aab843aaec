// Opening the editor: how a level's models reach the page, and what the page does meanwhile.

import assert from "node:assert/strict";
import { test } from "node:test";
import { join, model, square } from "../browser/gltf.mjs";
import { loaded, Picture, project, sharedEditor } from "./harness.mjs";
import { drawn } from "./picture.mjs";

/** More than one parcel holds. */
const SMALL = 130;

const tint = (index) => [(index % 3) / 2, (index % 5) / 4, (index % 7) / 6];
const slivers = Array.from({ length: 4000 }, (_, at) => square({ size: 0.5, x: at / 4000 }));
const models = [
  model(join(...slivers)),
  ...Array.from({ length: SMALL }, (_, at) =>
    model(square({ size: 1 + at / 999, color: tint(at) })),
  ),
];
const placed = models.map((_, at) => ({
  id: `tile-${at}`,
  components: {
    Transform: { position: [1.5 * (at % 12), 0.1, 1.5 * Math.floor(at / 12)] },
    Model: { asset: `assets/${at}.gltf` },
  },
}));
const editor = sharedEditor(
  project(placed, Object.fromEntries(models.map((it, at) => [`assets/${at}.gltf`, it]))),
);

/** Reloads, and gives the picture and the number of requests of each kind. */
async function reopen() {
  const { page } = editor;
  const requests = { parcel: 0, cooked: 0 };
  const count = (request) => {
    const kind = new URL(request.url()).pathname.split("/")[1];
    if (kind in requests) requests[kind]++;
  };
  page.on("request", count);
  await page.reload();
  await loaded(page);
  await drawn(page);
  page.off("request", count);
  assert.deepEqual(await page.evaluate(() => window.editor.stage.state.getState().problems), []);
  return { requests, picture: new Picture(await page.locator(".viewport-picture").screenshot()) };
}

test("small models come in parcels, and look the same as when they come one by one", async () => {
  const gathered = await reopen();
  assert.deepEqual([gathered.requests, editor.errors], [{ parcel: 2, cooked: 1 }, []]);

  await editor.page.route("**/parcel/*", (route) => route.abort());
  const single = await reopen();
  assert.equal(single.requests.cooked, SMALL + 1);
  const { data } = single.picture;
  const red = data.filter((value, at) => at % 4 === 0 && value > 100 && value > 2 * data[at + 1]);
  assert.ok(red.length > 500, "the tiles are in view");
  assert.ok(gathered.picture.difference(single.picture) < 0.01);
});

test("a parcel leaves out what the server lacks, and has a limit", async () => {
  const ask = (hashes) => fetch(`${editor.url}parcel/${hashes.join("-")}`);
  assert.deepEqual(
    await (await ask(["0123456789abcdef", "..%2F"])).arrayBuffer(),
    new ArrayBuffer(8),
  );
  assert.equal((await ask(Array(129).fill("0"))).status, 400);
});

test("the window shows though the server is silent, and says so if the engine is missing", async () => {
  const { page } = editor;
  await page.routeWebSocket(/socket/, () => {});
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.reload();
  await page.getByRole("contentinfo").getByText("Connecting").waitFor();
  await page.getByText("The viewport cannot start").waitFor();
});
