// Spreads work over short tasks, so that a game which is running gets its frames in between.

/** No job is begun later than this into a task. One that is long by itself is not cut. */
const SLICE_MS = 3;

export class Slices {
  /** While false, each job is done at once. */
  isOn = false;
  readonly #jobs: (() => void)[] = [];

  run<Result>(job: () => Result): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (!this.isOn) return resolve(job());
      const attempt = () => {
        try {
          resolve(job());
        } catch (thrown) {
          reject(thrown);
        }
      };
      if (this.#jobs.push(attempt) === 1) setTimeout(this.#work);
    });
  }

  /** Calls `step` until it returns false. */
  async repeat(step: () => boolean): Promise<void> {
    const slice = () => {
      const end = performance.now() + SLICE_MS;
      while (step()) if (performance.now() >= end) return true;
      return false;
    };
    while (await this.run(slice));
  }

  readonly #work = () => {
    const end = performance.now() + SLICE_MS;
    do {
      // It stays in the list while it runs, so that a job which adds another starts no second timer.
      this.#jobs[0]();
      this.#jobs.shift();
    } while (this.#jobs.length > 0 && performance.now() < end);
    if (this.#jobs.length > 0) setTimeout(this.#work);
  };
}
