// The script inside index.html. It is no module, so that it runs even where no other file can be
// loaded, and can say why. It asks for all that the first frame needs at once.

import { Cover, RELOAD } from "./cover.js";
import { Downloads } from "./downloads.js";
import type { Manifest, Player } from "./site.js";

/** What the player's code is handed. */
export interface Launch {
  manifest: Manifest;
  player: Player;
  cover: Cover;
  downloads: Downloads;
  /** Resolves once the first frame's files have come. */
  arrived: Promise<unknown>;
  engine: Promise<WebAssembly.Module>;
}

/** A module whose one function uses SIMD, as the engine does. */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15,
  11,
];

function boot(cover: Cover): void {
  if (location.protocol === "file:") {
    const detail =
      "Browsers do not run a game straight from a folder. Put the folder on any web host, or run " +
      "“python3 -m http.server” in it and open localhost:8000.";
    cover.fail("This game needs a web server", detail);
    return;
  }
  if (!window.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
    const detail = "It needs WebAssembly with SIMD. Try a current Chrome, Edge, Firefox or Safari.";
    cover.fail("This browser cannot run the game", detail);
    return;
  }
  const manifest: Manifest = JSON.parse(document.getElementById("manifest")?.textContent ?? "");
  const player = manifest.player as Player;
  const downloads = new Downloads(manifest, cover);
  const first = manifest.files.filter((it) => it.firstFrame).sort((a, b) => b.bytes - a.bytes);
  const isModule = (path: string) => path.endsWith(".js") && !path.startsWith("code/basis-");
  const arrived = Promise.all(
    first.map(({ path }) => (isModule(path) ? downloads.preload(path) : downloads.get(path))),
  );
  // From its bytes, since a host may not know the type that streaming insists on.
  const engine = downloads
    .get(player.wasm)
    .then(async (file) => WebAssembly.compile(await file.arrayBuffer()));

  const launch: Launch = { manifest, player, cover, downloads, arrived, engine };
  import(new URL(player.entry, document.baseURI).href).then(
    (code: typeof import("./player.js")) => code.play(launch),
    (thrown: unknown) => {
      console.error(thrown);
      // A browser does not ask twice for a module.
      cover.fail("The game did not load", "Check your connection.", RELOAD);
    },
  );
}

boot(new Cover());
