// Serves the pages that are measured. Each server is `{ url, stop }`, on a free loopback port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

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

/** Serves pages by path. Each is a module of `peers/`, and the package that its "renderer" means. */
export async function servePages(modules) {
  const pages = new Map();
  for (const [path, [module, renderer]] of Object.entries(modules)) {
    pages.set(path, await peerPage(module, renderer));
  }
  const server = createServer((request, response) => {
    const page = pages.get(request.url.split("?")[0]);
    response.writeHead(page ? 200 : 204, { "content-type": "text/html", ...ISOLATION }).end(page);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/`, stop: () => server.close() };
}

async function peerPage(module, renderer) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`peers/${module}`, import.meta.url))],
    absWorkingDir: fileURLToPath(new URL("..", import.meta.url)),
    alias: { renderer },
    bundle: true,
    format: "esm",
    logLevel: "error",
    write: false,
  });
  const script = `<script type="module">${outputFiles[0].text}</script>`;
  return `<!doctype html><meta charset="utf-8"><body style="margin:0;overflow:hidden">${script}`;
}
