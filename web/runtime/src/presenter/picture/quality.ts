// The page's side of the quality tiers. It tells crates/quality what only a browser knows, and
// decides nothing. Until `begin`, the tier is high and stays so.

import type { WebGPURenderer } from "three/webgpu";
import type { Rendition } from "../../../generated/trefoil_wasm.js";
import { toProblem } from "../../problem.js";
import type { QualityInfo, Tier } from "../../view/api.js";
import type { PresenterOptions } from "../index.js";

export type { Tier };

/** How a player comes to a game. */
export interface Arrival {
  /** A tier's name or "auto", from the address or the app. It wins over the saved choice. */
  asked: string | null | undefined;
  /** The one that the game's screens are given. */
  storageKey: string;
  /** Whether to probe the graphics card and tune, even if "auto" is not asked for. */
  adapts: boolean;
}

export class Quality implements QualityInfo {
  readonly #rendition: Rendition;
  readonly #options: PresenterOptions;
  readonly #renderer: () => WebGPURenderer;
  #info: QualityInfo = { tier: "high", reason: "default", particles: 0 };
  #hasChanged = false;

  constructor(rendition: Rendition, options: PresenterOptions, renderer: () => WebGPURenderer) {
    this.#rendition = rendition;
    this.#options = options;
    this.#renderer = renderer;
    this.follow();
  }

  get tier(): Tier {
    return this.#info.tier;
  }

  get reason(): QualityInfo["reason"] {
    return this.#info.reason;
  }

  get particles(): number {
    return this.#info.particles;
  }

  /** Chooses the first tier. Call it before the first frame, which compiles shaders for that. */
  begin({ asked, storageKey, adapts }: Arrival): void {
    const adapter = adapts || asked === "auto" ? adapterOf(this.#renderer()) : undefined;
    const isHandheld = matchMedia("(pointer: coarse) and (hover: none)").matches;
    this.#rendition.begin(keptSettings(storageKey), adapter, isHandheld);
    if (asked) this.ask(asked);
    this.follow();
  }

  /** Takes a tier's name, or "auto", until the player chooses. It is not remembered. */
  ask(choice: string): void {
    try {
      this.#rendition.ask(choice);
    } catch (thrown) {
      this.#options.onProblem(toProblem(thrown));
    }
    this.follow();
  }

  /** Tells the tuner the real time since the last frame. True if this one is to do nothing. */
  rests(seconds: number): boolean {
    return this.#rendition.rests(seconds);
  }

  /** Puts in force what the menu, the tuner or the project has changed. */
  follow(): void {
    const rendition = this.#rendition;
    if (!rendition.follow(this.#options.engine)) return;
    const [tier, reason] = [rendition.tier(), rendition.reason()];
    this.#info = { tier, reason, particles: rendition.particles() } as QualityInfo;
    this.#hasChanged = true;
  }

  /** Follows, and says whether anything may have changed since the last call. */
  takeChange(): boolean {
    this.follow();
    const hasChanged = this.#hasChanged;
    this.#hasChanged = false;
    return hasChanged;
  }
}

/** What `Screens` in ui/index.ts has stored. Storage may be blocked. */
function keptSettings(storageKey: string): string {
  try {
    return localStorage.getItem(`trefoil settings ${storageKey}`) ?? "";
  } catch {
    return "";
  }
}

/** What only one of the two back ends has. */
interface Backend {
  device?: { adapterInfo?: Record<"vendor" | "architecture" | "description", string> };
  gl?: WebGL2RenderingContext;
}

/** All that the browser says of the graphics card, which may be nothing. */
function adapterOf(renderer: WebGPURenderer): string {
  const { device, gl } = renderer.backend as Backend;
  if (!gl) {
    const info = device?.adapterInfo;
    return info ? `${info.vendor} ${info.architecture} ${info.description}` : "";
  }
  // Firefox names the card here, and warns of the extension.
  const name = String(gl.getParameter(gl.RENDERER));
  const names = name === "WebKit WebGL" && gl.getExtension("WEBGL_debug_renderer_info");
  return names ? String(gl.getParameter(names.UNMASKED_RENDERER_WEBGL)) : name;
}
