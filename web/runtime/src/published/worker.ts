// The service worker of a game that is published with `--pwa`.
//
// Each version has a cache of its own, and a worker takes over only once that is whole. Only the
// page keeps its name from version to version, and it names all the rest by hash, so two versions
// cannot mix. The page comes from the network while there is one: nobody stays on an old version.

/** crates/publish/src/pwa.rs puts it before this code. */
declare const EDITION: { version: string; files: string[] };

/** What is used of a service worker's globals, whose types cannot be had beside those of a page. */
interface Scope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; matchAll(): Promise<unknown[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: Happening) => void): void;
}

interface Happening {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

const worker = self as unknown as Scope;
const { scope } = worker.registration;
const PAGE = `${scope}index.html`;
/** How the names of this game's caches start. Others on the site are never touched. */
const FAMILY = `trefoil ${scope} `;
const CACHE = FAMILY + EDITION.version;
const HASHED = /^(assets|code|data)\/[^/]*[0-9a-f]{16}/;
/** How long the page may take before the copy that is kept stands in for it. */
const PATIENCE_MS = 3000;
const LANES = 6;

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const url = request.url.split(/[?#]/)[0];
  if (request.method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length);
  if (url === scope || url === PAGE) {
    event.respondWith(page(request));
    event.waitUntil(prune());
  } else if (HASHED.test(path)) {
    event.respondWith(kept(url).then((found) => found ?? fetch(request)));
  } else if (EDITION.files.includes(path)) {
    event.respondWith(fetch(request).catch(async () => (await current(url)) ?? Response.error()));
  }
});

/** If a file fails, so does this, and the browser tries again on a later visit. */
async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  const paths = EDITION.files.values();
  const work = async () => {
    for (const path of paths) await cache.put(scope + path, await obtain(path));
  };
  await Promise.all(Array.from({ length: LANES }, work));
  await worker.skipWaiting();
}

async function obtain(path: string): Promise<Response> {
  const [url, isHashed] = [scope + path, HASHED.test(path)];
  const response =
    (isHashed && (await kept(url))) ||
    (await fetch(url, { cache: isHashed ? "default" : "no-cache" }));
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  // A host that is half way through an upload has the page of another version.
  const isRight =
    url === PAGE ? (await response.clone().text()).includes(EDITION.version) : !isPage;
  if (!response.ok || !isRight) throw new Error(`${url} is not of this version of the game.`);
  // Some hosts redirect index.html to its folder, and a browser opens no such response.
  return response.redirected ? new Response(response.body, response) : response;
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

/** Deletes the other versions, unless another tab may be playing one, or one is being installed. */
async function prune(): Promise<void> {
  const [names, tabs] = await Promise.all([family(), worker.clients.matchAll()]);
  const { installing, waiting } = worker.registration;
  if (tabs.length > 1 || installing || waiting) return;
  await Promise.all(names.filter((name) => name !== CACHE).map((name) => caches.delete(name)));
}

async function family(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(FAMILY));
}

export {};
