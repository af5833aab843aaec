// All that view scripts need of a game, which is fetched with the first of them.

import { DefaultLoadingManager } from "three/webgpu";
import type { Engine, InitOutput } from "../../generated/trefoil_wasm.js";
import { Reader, type Urls } from "./reader.js";
import { Resources } from "./resources.js";
import type { Host } from "./stage.js";

export { Edition } from "./edition.js";

/** What a host is made from. */
export interface Means extends Omit<Host, "reader" | "resources"> {
  engine: Engine;
  exports: InitOutput;
  urls: Urls;
}

export function createHost({ engine, exports, urls, ...rest }: Means): Host {
  const reader = new Reader(engine, exports, urls);
  const resources = new Resources(rest.presenter.scene);
  resources.watchShaders(rest.presenter.renderer);
  DefaultLoadingManager.setURLModifier((url) => reader.resolve(url));
  return { ...rest, reader, resources };
}
