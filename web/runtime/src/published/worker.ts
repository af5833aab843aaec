// The service worker of a game that is published with `--pwa`.
//
// Each version has a cache of its own, and a worker takes over only once that is whole. Only the
// page keeps its name from version to version, and it names all the rest by hash, so two versions
// cannot mix. The page comes from the network while there is one: nobody stays on an old version.

/** crates/publish/src/pwa.rs puts it before this code. */
declare const EDITION: { version: string; sizes: [path: string, bytes: number][] };

/** What is used of a service worker's globals, whose types cannot be had beside those of a page. */
interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(options: object): Promise<Tab[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: Happening) => void): void;
}

interface Tab {
  id: string;
  url: string;
}

interface Happening {
  request: Request;
  data: unknown;
  source: Tab;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as Scope;
const { scope } = worker.registration;
const PAGE = `${scope}index.html`;
/** How the names of this game's caches start. Others on the site are never touched. */
const FAMILY = `trefoil ${scope} `;
const CACHE = FAMILY + EDITION.version;
const SIZES = new Map(EDITION.sizes);
const HASHED = /^(assets|code|data)\/[^/]*[0-9a-f]{16}/;
/** How long the page may take before the copy that is kept stands in for it. */
const PATIENCE_MS = 3000;
const LANES = 6;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
// A page that has started says which version it plays.
worker.addEventListener("message", (event) => {
  if (event.data === EDITION.version) event.waitUntil(prune(event.source));
});
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = bare(request.url);
  if (request.method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length);
  if (isPage(url)) {
    event.respondWith(page(request));
  } else if (HASHED.test(path)) {
    event.respondWith(kept(url).then((found) => found ?? fetch(request)));
  } else if (SIZES.has(path)) {
    event.respondWith(fetch(request).catch(async () => (await current(url)) ?? Response.error()));
  }
});

function bare(url: string): string {
  return url.split(/[?#]/)[0];
}

function isPage(url: string): boolean {
  return [scope, PAGE].includes(bare(url));
}

/** If a file fails, so does this, and the browser tries again on a later visit. */
async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const paths = SIZES.keys();
  const work = async () => {
    for (const path of paths) await cache.put(scope + path, await obtain(path));
  };
  await Promise.all(Array.from({ length: LANES }, work));
  await worker.skipWaiting();
}

async function obtain(path: string): Promise<Response> {
  const url = scope + path;
  // The browser's own cache may hold a copy that was cut short, so the host has the last word.
  const near = HASHED.test(path) ? [() => kept(url), () => fetch(url)] : [];
  for (const source of [...near, () => fetch(url, { cache: "reload" })]) {
    const response = await source();
    if (!response?.ok) continue;
    const body = await response.blob();
    // It is made anew, since some hosts redirect index.html and a browser opens no such response.
    if (await isWhole(path, body)) return new Response(body, { headers: response.headers });
  }
  throw new Error(`${url} is not of this version of the game.`);
}

/** A host that is half way through an upload has part of a file, or another version's page. */
async function isWhole(path: string, body: Blob): Promise<boolean> {
  const bytes = SIZES.get(path) ?? 0;
  if (scope + path !== PAGE) return body.size === bytes;
  // Some hosts add a script of their own to a page.
  return body.size >= bytes && (await body.text()).includes(EDITION.version);
}

async function page(request: Request): Promise<Response> {
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  if (answer?.ok || answer?.type === "opaqueredirect") return answer;
  return (await current(PAGE)) ?? fresh;
}

function current(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName: CACHE, ignoreVary: true });
}

/** A hashed file from any version, since a tab may still be playing an earlier one. */
async function kept(url: string): Promise<Response | undefined> {
  for (const cacheName of await family()) {
    const found = await caches.match(url, { cacheName, ignoreVary: true });
    if (found) return found;
  }
  return undefined;
}

/** Deletes the other versions, if `tab` is the game's only one and nothing is being installed. */
async function prune(tab: Tab): Promise<void> {
  const names = await family();
  const tabs = await worker.clients.matchAll({ includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (tabs.some(({ id, url }) => id !== tab.id && isPage(url)) || installing || waiting) return;
  await Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
}

async function family(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(FAMILY));
}

export {};
