// Measures what a player downloads of each published template, beside the least that the peers need
// for a lit box with physics. Sizes are of each file by itself, with brotli at its highest quality.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync } from "node:zlib";
import { build } from "esbuild";
import { installPeers } from "./packages.mjs";
import { launch } from "./pages.mjs";
import { quantile } from "./report.mjs";

const TEMPLATES = ["empty", "endless-hopper", "third-person"];

const RAPIER = ["rapier.mjs", "@dimforge/rapier3d/rapier_wasm3d_bg.wasm"];
/** A module of `peers/least/` for the picture, one for physics, and the wasm that that one loads. */
const PEERS = {
  "Three.js WebGLRenderer, Rapier": ["three.mjs", ...RAPIER],
  "Three.js WebGPURenderer, Rapier": ["three-webgpu.mjs", ...RAPIER],
  "Three.js WebGPURenderer, rapier3d-compat": ["three-webgpu.mjs", "rapier-compat.mjs"],
  "PlayCanvas, Rapier": ["playcanvas.mjs", ...RAPIER],
  "Babylon.js, Havok": ["babylon.mjs", "havok.mjs", "@babylonjs/havok/lib/esm/HavokPhysics.wasm"],
};

const packed = new Map();
/** Compressing is slow, and the templates share their largest files. */
function brotliBytes(bytes) {
  const key = bytes.toString("latin1");
  if (!packed.has(key)) packed.set(key, brotliCompressSync(bytes).length);
  return packed.get(key);
}

export async function measureDownload({ binary, out, rounds }) {
  const { browser } = await launch(false);
  const templates = [];
  for (const name of TEMPLATES) {
    const [dir, site] = [join(out, `download-${name}`), join(out, `site-${name}`)];
    for (const folder of [dir, site]) rmSync(folder, { recursive: true, force: true });
    execFileSync(binary, ["new", dir, "--template", name], { stdio: "ignore" });
    const publish = () => {
      const start = performance.now();
      execFileSync(binary, ["publish", dir, "--out", site], { stdio: "ignore" });
      return (performance.now() - start) / 1000;
    };
    const firstSeconds = publish();
    const againSeconds = quantile(Array.from({ length: rounds }, publish), 0.5);
    const { recording, ...sizes } = await visit(browser, site);
    // The tests run the quick build, so this is where the engine that players get is checked.
    writeFileSync(join(out, "download.replay"), Buffer.from(recording, "base64"));
    execFileSync(binary, ["run", dir, "--headless", "--replay", join(out, "download.replay")]);
    templates.push({ name, firstSeconds, againSeconds, ...sizes });
  }
  await browser.close();
  return { templates, peers: await measurePeers(installPeers()) };
}

/** Counts what a browser asks for up to its first frame, and then for some play with sound. */
async function visit(browser, site) {
  const asked = new Set();
  const server = createServer(({ url }, response) => {
    const path = url.split("?")[0].replace(/\/$/, "/index.html");
    const type = { ".html": "text/html", ".js": "text/javascript" }[extname(path)] ?? "";
    asked.add(path);
    response.writeHead(200, { "content-type": type }).end(readFileSync(join(site, path)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const page = await browser.newPage();
  const total = (isCounted = () => true) =>
    [...asked]
      .filter(isCounted)
      .reduce((sum, path) => sum + brotliBytes(readFileSync(join(site, path))), 0);
  await page.goto(`http://127.0.0.1:${server.address().port}/?manual&launch`);
  await page.waitForFunction(() => window.trefoil, null, { polling: 50 });
  await page.evaluate(() => window.trefoil.ready.then(() => window.trefoil.frame(1 / 60)));
  const [firstFrameBytes, wasmBytes] = [total(), total((path) => path.endsWith(".wasm"))];
  await page.keyboard.press("Enter");
  for (const key of ["KeyW", "Space", "KeyD", "KeyW"]) {
    await page.evaluate(() => window.trefoil.frame(1 / 60));
    await page.keyboard.down(key);
    await page.evaluate(() => window.trefoil.step(150));
    await page.keyboard.up(key);
  }
  await page.waitForLoadState("networkidle");
  const recording = await page.evaluate(() => window.trefoil.recording().toBase64());
  await page.close();
  server.close();
  return { firstFrameBytes, wasmBytes, allBytes: total(), recording };
}

async function measurePeers(dir) {
  cpSync(fileURLToPath(new URL("peers/least", import.meta.url)), dir, { recursive: true });
  const bundled = async (module) => {
    const { outputFiles, metafile } = await build({
      entryPoints: [module],
      absWorkingDir: dir,
      outdir: "out",
      external: ["*.wasm", "node:*", "module"],
      ...{
        bundle: true,
        minify: true,
        splitting: true,
        format: "esm",
        metafile: true,
        write: false,
      },
    });
    // What it imports only on demand is not counted.
    const needed = new Set([`out/${module.replace(".mjs", ".js")}`]);
    for (const path of needed) {
      const imports = metafile.outputs[path].imports;
      for (const it of imports)
        if (!it.external && it.kind === "import-statement") needed.add(it.path);
    }
    const files = outputFiles.filter(({ path }) =>
      [...needed].some((it) => path === join(dir, it)),
    );
    return brotliBytes(Buffer.concat(files.map(({ contents }) => contents)));
  };
  const peers = [];
  for (const [name, [picture, physics, wasm]] of Object.entries(PEERS)) {
    const wasmBytes = wasm ? brotliBytes(readFileSync(join(dir, "node_modules", wasm))) : 0;
    peers.push({
      name,
      engineBytes: await bundled(picture),
      physicsBytes: (await bundled(physics)) + wasmBytes,
    });
  }
  return peers;
}
