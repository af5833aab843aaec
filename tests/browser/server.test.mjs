// The command line as a browser meets it: a new project plays, and other pages get nothing.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import { makeProject, openGame, project, trefoil } from "./harness.mjs";

test("a new project plays without an error, and as it runs headless", async (t) => {
  const dir = makeProject();
  assert.equal(trefoil(["new", dir]).status, 0);
  const { page, errors } = await openGame(t, dir);
  const hash = await page.evaluate(() => {
    window.trefoil.step(60);
    return window.trefoil.hash();
  });
  assert.deepEqual(errors, []);
  assert.deepEqual(await page.evaluate(() => window.trefoil.problems()), []);
  assert.equal(hash, trefoil(["run", dir, "--headless", "--ticks", "60", "--json"]).json.hash);
});

test("another page can link to the game, and can load nothing of it", async (t) => {
  const { page, url } = await openGame(t, project([]));
  const other = createServer((_, response) => {
    response.setHeader("content-type", "text/html");
    response.end(`<a href="${url}?manual&backend=webgl2">Play</a>`);
  });
  await once(other.listen(0, "127.0.0.1"), "listening");
  t.after(() => other.close().closeAllConnections());
  await page.goto(`http://127.0.0.1:${other.address().port}/`);

  const loaded = await page.evaluate(async (game) => {
    const script = new Promise((onload, onerror) => {
      const tag = document.createElement("script");
      document.head.append(Object.assign(tag, { src: `${game}sdk.js`, onload, onerror }));
    });
    const fetches = ["cors", "no-cors"].map((mode) => fetch(`${game}game.json`, { mode }));
    return (await Promise.allSettled([script, ...fetches])).map(({ status }) => status);
  }, url);
  assert.deepEqual(loaded, ["rejected", "rejected", "rejected"]);

  await page.click("a");
  await page.waitForFunction(() => window.trefoil !== undefined, null, { polling: 20 });
  await page.evaluate(() => window.trefoil.ready);
});
