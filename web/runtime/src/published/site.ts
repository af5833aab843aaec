// Reads a published folder, as the options of a game that it decides. It knows nothing of a page.

import type { GameOptions } from "../game.js";
import { ProblemError } from "../problem.js";

/** `Manifest` in crates/publish. Paths start at the folder. */
export interface Manifest {
  kind: "Publication";
  version: 1;
  /** The version of Trefoil that published it. */
  engine: string;
  /** Which of the engine's two modules suits it. */
  build: "small" | "fast";
  name: string;
  /** Stays the same from one version of the game to the next. */
  storageKey: string;
  game: string;
  levels: Record<string, { file: string; needs: string[] } | undefined>;
  /** By the hash that the game knows each by, and the KTX2 transcoder's by their names. */
  assets: Record<string, string | undefined>;
  /** Left out of a game's data alone. */
  player?: Player;
  files: { path: string; bytes: number; part: string; firstFrame: boolean }[];
}

export interface Player {
  entry: string;
  wasm: string;
  views?: { folder: string; entries: string[]; lines: Record<string, number[]> };
  worker: string;
  offline: boolean;
}

export type Site = Required<
  Pick<GameOptions, "game" | "modelUrl" | "fileUrl" | "fetchLevel" | "fetchAhead" | "locate">
> & { manifest: Manifest };

/** How a folder's files are got, by their paths. */
export interface Supply {
  /** Gives a file's text, once the files that it `needs` are at hand too. */
  text(path: string, needs?: readonly string[]): Promise<string>;
  /** Where a file is, if it is somewhere nearer than its address. */
  nearer?(path: string): string | undefined;
}

/** Fetches the manifest and the game from `folder`, whose address may be relative to the page. */
export async function openSite(folder: string | URL): Promise<Site> {
  const base = new URL(folder, document.baseURI);
  if (!base.pathname.endsWith("/")) base.pathname += "/";
  // It alone keeps its name when its content changes.
  const manifest = parse(await download(new URL("manifest.json", base), "no-cache"), base);
  return siteOf(manifest, base, { text: (path) => download(new URL(path, base)) });
}

/** The same, for a caller that has the manifest and its own way of getting files. */
export async function siteOf(manifest: Manifest, base: URL, supply: Supply): Promise<Site> {
  const addressOf = (path: string) => new URL(path, base).href;
  const nearest = (path: string) => supply.nearer?.(path) ?? addressOf(path);
  // A model's images lie beside it under their own hashes.
  const pathOf = (name: string) => manifest.assets[name] ?? `assets/${name}`;
  const levelAt = (path: string) => {
    const level = manifest.levels[path];
    if (!level) throw unpublished(`The manifest in ${base} has no level ${path}`);
    return level;
  };
  return {
    manifest,
    game: await supply.text(manifest.game),
    modelUrl: (hash) => addressOf(pathOf(hash)),
    fileUrl: (hash) => nearest(pathOf(hash)),
    locate: (url) => nearest(pathOf(url.slice(url.lastIndexOf("/") + 1))),
    async fetchLevel(path) {
      const { file, needs } = levelAt(path);
      return supply.text(file, needs);
    },
    // Not through the supply, which may show the player what it does.
    fetchAhead: async (name) => download(new URL(levelAt(name).file, base)),
  };
}

async function download(url: URL, cache: RequestCache = "default"): Promise<string> {
  const response = await fetch(url, { cache });
  if (!response.ok) throw unpublished(`${url} was answered with ${response.status}`);
  return response.text();
}

function parse(text: string, base: URL): Manifest {
  let manifest: Partial<Manifest> | null;
  try {
    manifest = JSON.parse(text);
  } catch {
    // Many servers answer with their front page for whatever they lack.
    manifest = null;
  }
  if (manifest?.kind !== "Publication") throw unpublished(`${base} holds no published game`);
  if (manifest.version !== 1) throw unpublished(`A later Trefoil published the game in ${base}`);
  return manifest as Manifest;
}

function unpublished(cause: string): ProblemError {
  const remedy = "Name the folder that `trefoil publish` wrote, with the runtime of that version.";
  return new ProblemError({ code: "T1620", severity: "error", cause: `${cause}.`, remedy });
}
