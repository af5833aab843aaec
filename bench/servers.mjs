// Serves the pages that are measured. Each server is `{ url, stop }`, on a free loopback port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { PEER_MODULES } from "./packages.mjs";

/** Without these, Chromium rounds `performance.now()` to 0.1 ms. */
export const ISOLATION = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

/** Starts `trefoil play`, or another of its servers, on a project. */
export async function serveProject(binary, dir, command = "play") {
  const args = [command, dir, "--port", "0", "--no-open"];
  const server = spawn(binary, args, { stdio: ["ignore", "pipe", "inherit"] });
  const firstLine = once(createInterface(server.stdout), "line");
  const [url] = await Promise.race([firstLine, once(server, "close")]);
  if (typeof url !== "string") throw new Error(`trefoil ${command} did not start in ${dir}`);
  return { url, stop: () => server.kill() };
}

/** Scenes share their peers, and the largest takes seconds to bundle. */
const bundles = new Map();

/**
 * Serves pages by path. Each is a module of `peers/`, and for Three.js the package that its
 * "renderer" means. What a page imports on demand is a file of its own.
 */
export async function servePages(modules) {
  const files = new Map();
  for (const [path, [module, renderer]] of Object.entries(modules)) {
    const folder = `/${files.size}`;
    const key = `${module} ${renderer}`;
    if (!bundles.has(key)) bundles.set(key, await bundle(module, renderer));
    for (const { name, contents } of bundles.get(key)) {
      files.set(`${folder}/${name}`, ["text/javascript", contents]);
    }
    const script = `<script type="module" src="${folder}/page.js"></script>`;
    const body = `<body style="margin:0;overflow:hidden">${script}`;
    files.set(path, ["text/html", `<!doctype html><meta charset="utf-8">${body}`]);
  }
  const server = createServer((request, response) => {
    const [type = "text/plain", content] = files.get(request.url.split("?")[0]) ?? [];
    response.writeHead(content ? 200 : 204, { "content-type": type, ...ISOLATION }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, stop: () => server.close() };
}

async function bundle(module, renderer) {
  const { outputFiles } = await build({
    entryPoints: { page: fileURLToPath(new URL(`peers/${module}`, import.meta.url)) },
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    nodePaths: [PEER_MODULES],
    alias: renderer ? { renderer } : {},
    external: ["node:*"],
    outdir: "out",
    bundle: true,
    splitting: true,
    format: "esm",
    logLevel: "error",
    write: false,
  });
  return outputFiles.map(({ path, contents }) => ({ name: basename(path), contents }));
}
