// The plainest of static hosts: a sub-path, no compression, no caching, and no type for wasm.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const BASE = "/some/path/";
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/**
 * Serves `folder` until the test `t` ends. `asked` gathers the paths that were asked for, from the
 * folder. A request is first shown to `host.intercept`, which gives true if it has dealt with it.
 */
export async function hostFolder(t, folder) {
  const host = { asked: [], intercept: () => false };
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const path = pathname.startsWith(BASE) ? pathname.slice(BASE.length) || "index.html" : pathname;
    if (host.intercept(path, request, response)) return;
    host.asked.push(path);
    const bytes = !path.startsWith("/") && (await readFile(join(folder, path)).catch(() => false));
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "content-type": type, "cache-control": "no-store" });
    response.end(bytes || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return Object.assign(host, { url: `http://127.0.0.1:${server.address().port}${BASE}` });
}
