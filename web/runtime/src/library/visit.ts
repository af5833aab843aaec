// A game that runs inside an app: it tells the app's listeners of events, and moves the app's objects.

import type { Object3D } from "three";
import { Simulation, type SimulationOptions, type Started } from "../simulation.js";
import { POSE_FLOATS, Reader, type Urls } from "../view/reader.js";
import type { Camera, Entity } from "./api.js";
import type { Shower } from "./blind.js";
import { lookThrough } from "./lens.js";

interface Binding {
  entity: Entity;
  object: Object3D;
  onGone: (() => void) | undefined;
}

export class Visit extends Simulation {
  readonly reader: Reader;
  readonly listeners = new Set<{ name: string; listener(event: never): void }>();
  readonly bindings = new Set<Binding>();
  readonly #canvas: HTMLCanvasElement;

  /** `camera` is the app's, if it has one. */
  constructor(
    started: Started,
    options: SimulationOptions & Urls,
    readonly shower: Shower,
    readonly camera: Camera | undefined,
  ) {
    super(started, options);
    this.#canvas = options.canvas;
    this.reader = new Reader(started.engine, started.exports, options);
    shower.beforeRender.add((alpha) => this.move([...this.bindings], alpha));
  }

  /** Gives each object its entity's pose. */
  move(bindings: Binding[], alpha: number): void {
    if (bindings.length === 0) return;
    const poses = this.reader.poses(
      bindings.map(({ entity }) => entity),
      alpha,
    );
    bindings.forEach((binding, index) => {
      const [{ object, onGone }, start] = [binding, index * POSE_FLOATS];
      if (Number.isNaN(poses[start])) {
        this.bindings.delete(binding);
        // Not in the middle of a frame, since it may well end the game.
        if (onGone) queueMicrotask(onGone);
        else object.removeFromParent();
        return;
      }
      object.position.fromArray(poses, start);
      object.quaternion.fromArray(poses, start + 3);
      object.scale.fromArray(poses, start + 7);
    });
  }

  show(alpha: number): void {
    const { width, height } = this.#canvas;
    const aspect = this.camera ? lookThrough(this.engine, this.camera) : width / height || 1;
    this.shower.draw(alpha, aspect);
  }

  protected afterTick(): void {
    if (this.listeners.size === 0) return;
    const listeners = [...this.listeners];
    const events = this.reader.events(listeners.map(({ name }) => name));
    listeners.forEach((entry, index) => {
      for (const event of events[index]) {
        if (this.listeners.has(entry)) attempt(() => entry.listener(event as never));
      }
    });
  }

  protected takeAssets(): Promise<void> {
    return this.shower.refresh();
  }

  protected release(): void {
    this.shower.dispose();
  }
}

/** As with the DOM's listeners, what one throws is reported and stops nothing else. */
function attempt(work: () => void): void {
  try {
    work();
  } catch (thrown) {
    reportError(thrown);
  }
}
