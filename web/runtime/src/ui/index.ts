// Draws the engine's screens in the DOM. What they show, and what a control does, is decided in Rust.

import type { Sound } from "../audio/index.js";
import type { Companion, Venue } from "../companions.js";
import { tap } from "../devices/sink.js";
import { download } from "../download.js";
import { Focus, type Move } from "./focus.js";
import { attachHands } from "./hands.js";
import type { Facts, Patch, Shown } from "./shown.js";
import { attachStick } from "./stick.js";
import { addressOf, Surface } from "./surface.js";

/** `View::update` in crates/ui. */
interface Update {
  patch?: Patch;
  moves?: Move[];
  settings?: string;
}

type Place = Pick<
  Venue,
  "engine" | "canvas" | "fileUrl" | "storageKey" | "isLaunch" | "leavesMouse"
>;

const BUSES = ["master", "music", "effects"] as const;
const NO_CAPTIONS: readonly string[] = [];

export function startScreens(place: Place, sound: () => Sound | undefined): Screens {
  return new Screens(place, sound);
}

export class Screens implements Companion {
  readonly #place: Place;
  readonly #sound: () => Sound | undefined;
  readonly #surface: Surface;
  readonly #focus: Focus;
  readonly #ended = new AbortController();
  /** Where the canvas was when the screens were last laid over it. */
  readonly #box = { left: 0, top: 0, width: -1, height: -1 };
  /** The size of its picture then, which a border is no part of. */
  readonly #picture = { width: 0, height: 0 };
  #captions: readonly string[] | undefined;
  /** The sound that knows the player's volumes. */
  #informed: Sound | undefined;
  #isStale = false;
  #isResized = true;

  constructor(place: Place, sound: () => Sound | undefined) {
    const { engine, canvas, isLaunch } = place;
    const { signal } = this.#ended;
    this.#place = place;
    this.#sound = sound;
    this.#surface = new Surface((path) => {
      const hash = engine.screensFile(path);
      return hash && place.fileUrl(hash);
    });
    this.#focus = new Focus(this.#surface, canvas);

    const told = {
      launched: isLaunch,
      device: matchMedia("(pointer: coarse)").matches ? "touch" : "keyboard",
      reducedMotion: matchMedia("(prefers-reduced-motion: reduce)").matches,
      languages: navigator.languages,
    };
    engine.screensStart(
      JSON.stringify(told),
      this.#withStorage((key) => localStorage.getItem(key)),
    );
    attachStick(canvas, this.#surface, signal);
    attachHands(this.#surface, {
      operate: (control, value) => this.#operate(control, value),
      hold: (action, isDown) => engine.screensHold(action, isDown),
      tap: (control) => tap(engine, control),
    });

    const notePointer = ({ pointerType }: PointerEvent) =>
      this.#tell("device", pointerType === "touch" ? "touch" : "keyboard");
    for (const target of [canvas, this.#surface.host] as HTMLElement[]) {
      target.addEventListener("pointerdown", notePointer, { signal });
    }
    this.#surface.host.addEventListener("pointerdown", () => this.#focus.claim(), {
      signal,
      capture: true,
    });
    // The Escape that frees the mouse never reaches the page.
    let wasLocked = false;
    const noteLock = () => {
      const isLocked = document.pointerLockElement === canvas;
      if (wasLocked && !isLocked && this.#wantsMouse()) engine.screensPause();
      this.#tell("locked", isLocked);
      wasLocked = isLocked;
      this.#refreshSoon();
    };
    const noteAbsence = () => isLaunch && document.hidden && engine.screensPause();
    document.addEventListener("pointerlockchange", noteLock, { signal });
    document.addEventListener("visibilitychange", noteAbsence, { signal });
    const observer = new ResizeObserver(() => {
      this.#isResized = true;
      this.#refreshSoon();
    });
    observer.observe(canvas);
    signal.addEventListener("abort", () => observer.disconnect());
    this.#refreshSoon();
  }

  /** Holds the screens' elements in its shadow root. */
  get element(): HTMLElement {
    return this.#surface.host;
  }

  /** The frame brings the screens up to date, so its ticks need not. */
  beforeFrame(): void {
    this.#isStale = true;
  }

  afterTick(): void {
    this.#refreshSoon();
  }

  afterFrame(seconds: number): void {
    this.#isStale = false;
    // Reading the layout is dear, and with nothing to show only the canvas's size matters.
    if (this.#isResized || !this.#surface.isEmpty) this.#follow();
    if (this.#surface.facts.subtitles) this.#tellCaptions();
    const { width, height } = this.#picture;
    const json = this.#place.engine.screensUpdate(seconds, width, height);
    if (json) this.#carryOut(JSON.parse(json));
    else if (this.#sound() !== this.#informed) this.#inform(undefined);
  }

  reset(): void {
    this.#refreshSoon();
  }

  dispose(): void {
    this.#ended.abort();
    this.#surface.dispose();
    this.#place.engine.screensEnd();
  }

  /** For a change that no frame may follow. If one does, this comes to nothing. */
  readonly #refreshSoon = (): void => {
    if (this.#isStale) return;
    this.#isStale = true;
    queueMicrotask(() => this.#isStale && !this.#ended.signal.aborted && this.afterFrame(0));
  };

  #carryOut({ patch, moves = [], settings }: Update): void {
    if (patch) {
      this.#surface.apply(patch);
      this.#follow();
      this.#focus.settle();
    }
    this.#inform(patch?.facts);
    if (settings) this.#keep(settings);
    for (const move of moves) if (this.#focus.move(move)) this.#sound()?.play("ui.move");
  }

  #tellCaptions(): void {
    const captions = this.#sound()?.captions() ?? NO_CAPTIONS;
    if (captions !== this.#captions) this.#tell("captions", captions);
    this.#captions = captions;
  }

  #tell(name: string, value: unknown): void {
    this.#place.engine.screensTell(name, JSON.stringify(value));
  }

  /** Whether menus take the mouse as they close, and open when it is lost. */
  #wantsMouse(): boolean {
    const { engine, isLaunch, leavesMouse } = this.#place;
    return isLaunch && !leavesMouse && engine.capturesMouse();
  }

  #operate(control: Shown, value?: number | boolean | string): void {
    const { engine, canvas } = this.#place;
    const { screen, path } = addressOf(control);
    const given = JSON.stringify(value ?? null);
    const asked = engine.screensOperate(screen.name ?? "", Uint32Array.from(path), given);
    if (asked === "reportBug") this.#downloadReplay();
    if (screen.mode === "menu" && control.look.type !== "input") this.#sound()?.play("ui.press");
    // The press that ends the menus takes the mouse again, which browsers refuse just after Escape.
    const hasMouse = screen.mode === "menu" && this.#surface.facts.device === "keyboard";
    if (hasMouse && this.#wantsMouse()) canvas.requestPointerLock?.()?.catch(() => {});
    this.#refreshSoon();
  }

  #downloadReplay(): void {
    const { engine } = this.#place;
    const bytes = engine.recording();
    engine.screensToast(bytes ? "menu.reported" : "menu.unrecorded");
    download(`${engine.name()}.replay`, bytes);
  }

  /** Keeps the screens over the canvas, and over the elements of view scripts. */
  #follow(): void {
    const { canvas } = this.#place;
    const { host } = this.#surface;
    const box = this.#box;
    this.#isResized = false;
    if (host.parentNode !== canvas.parentNode) {
      const overlays = canvas.parentElement?.querySelectorAll(":scope > .view-overlay") ?? [];
      ([...overlays].at(-1) ?? canvas).after(host);
      box.width = -1;
    }
    // No observer tells when an element moves.
    const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = canvas;
    if (left === box.left && top === box.top && width === box.width && height === box.height)
      return;
    Object.assign(box, { left, top, width, height });
    Object.assign(this.#picture, { width: canvas.clientWidth, height: canvas.clientHeight });
    Object.assign(host.style, { left: 0, top: 0, width: `${width}px`, height: `${height}px` });
    const [wanted, got] = [canvas.getBoundingClientRect(), host.getBoundingClientRect()];
    host.style.left = `${wanted.left - got.left}px`;
    host.style.top = `${wanted.top - got.top}px`;
  }

  #inform(changed: Facts | undefined): void {
    const sound = this.#sound();
    const facts = sound === this.#informed ? changed : this.#surface.facts;
    this.#informed = sound;
    for (const bus of BUSES) if (facts?.[bus] !== undefined) sound?.setVolume(bus, facts[bus]);
    if (facts?.held !== undefined) sound?.setHeld(facts.held);
  }

  #keep(settings: string): void {
    const kept = this.#withStorage((key) => {
      localStorage.setItem(key, settings);
      return settings;
    });
    if (!kept) this.#place.engine.screensToast("settings.unkept");
  }

  /** Storage may be full or blocked, and then this gives empty text. */
  #withStorage(use: (key: string) => string | null): string {
    try {
      return use(`trefoil settings ${this.#place.storageKey}`) ?? "";
    } catch {
      return "";
    }
  }
}
