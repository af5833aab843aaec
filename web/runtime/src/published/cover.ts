// What page.html shows in front of the game: how far a download has come, or what went wrong. A
// game's text is only ever set as text.

/** A button's words, and what it does. */
export type Choice = [label: string, choose: () => void];

export const RELOAD: Choice = ["Reload", () => location.reload()];

function element(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

export class Cover {
  readonly #cover = element("cover");
  readonly #bar = element("bar");

  /** Shows that `done` of `total` bytes have come. It leaves a failure on show. */
  progress(done: number, total: number): void {
    if (this.#cover.dataset.state === "failed") return;
    const share = total > 0 ? Math.min(done / total, 1) : 1;
    const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);
    this.#cover.dataset.state = "loading";
    this.#cover.style.setProperty("--done", `${share}`);
    this.#bar.setAttribute("aria-valuenow", `${Math.round(share * 100)}`);
    element("amount").textContent =
      share < 1 ? `${megabytes(done)} of ${megabytes(total)} MB` : "Starting";
  }

  fail(title: string, detail: string, ...choices: Choice[]): void {
    const buttons = choices.map(([label, choose]) =>
      Object.assign(document.createElement("button"), { textContent: label, onclick: choose }),
    );
    this.#cover.dataset.state = "failed";
    element("title").textContent = title;
    element("detail").textContent = detail;
    element("choices").replaceChildren(...buttons);
    // A player whose mouse the game has captured could not reach them.
    document.exitPointerLock?.();
    buttons[0]?.focus();
  }

  /** Takes a failure away. */
  resume(): void {
    this.#cover.dataset.state = "loading";
  }

  /** Shows the game, unless something has failed. */
  lift(): void {
    if (this.#cover.dataset.state === "loading") this.#cover.dataset.state = "lifted";
  }
}
