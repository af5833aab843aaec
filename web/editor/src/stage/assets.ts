// Models, images and fonts, from the workspace to the presenter. One that fails is reported, and is
// drawn as a placeholder until its file changes.

import { problemsOf, report } from "../api/messages.js";
import { project } from "../project/index.js";
import { present, startup } from "./parts.js";

export class Assets {
  /** Every path that has been asked for, with the latest fetch of it. */
  readonly #fetches = new Map<string, Promise<void>>();
  /** Called whenever some have come, or have failed to. */
  readonly #onArrival: () => void;

  constructor(onArrival: () => void) {
    this.#onArrival = onArrival;
  }

  /** Resolves, and never rejects, when each of them has come or failed. */
  async need(paths: readonly string[]): Promise<void> {
    this.#fetch(paths.filter((path) => !this.#fetches.has(path)));
    await Promise.all(paths.map((path) => this.#fetches.get(path)));
  }

  /** The same, for all that have been asked for. */
  async arrived(): Promise<void> {
    await Promise.all(this.#fetches.values());
  }

  /** Fetches again those that come from these files, or all, and any that had failed. */
  renew(files?: readonly string[]): void {
    const failed = new Set(present.game?.engine.stageFailed());
    const isStale = (path: string) =>
      failed.has(path) ||
      (files?.some((file) => path === file || path.startsWith(`${file}#`)) ?? true);
    this.#fetch([...this.#fetches.keys()].filter(isStale));
  }

  /** Fetches again the levels that are shown inside others: those among `files`, or all. */
  renewLevels(files?: readonly string[]): void {
    const isStale = (path: string) =>
      path.endsWith(".level.json") && (files?.includes(path) ?? true);
    this.#fetch([...this.#fetches.keys()].filter(isStale));
  }

  #fetch(paths: string[]): void {
    if (paths.length === 0) return;
    // An older answer must not land on top of a newer one.
    const earlier = Promise.all(paths.map((path) => this.#fetches.get(path)));
    const fetched = earlier.then(() => this.#load(paths));
    for (const path of paths) this.#fetches.set(path, fetched);
  }

  async #load(paths: string[]): Promise<void> {
    const game = await startup.promise.catch(() => undefined);
    if (!game) return;
    const cooked = await project
      .assets(paths)
      .catch((thrown: unknown) => ({ game: "{}", problems: problemsOf(thrown) }));
    try {
      game.engine.stageSupply(paths, cooked.game, JSON.stringify(cooked.problems));
      await game.presenter.refresh();
      game.engine.stageSettleAssets(paths);
      this.#onArrival();
    } catch (thrown) {
      report(thrown);
    }
  }
}
