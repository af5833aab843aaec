// Hands out runs of consecutive rows, and takes them back.

export interface Span {
  first: number;
  rows: number;
}

/** First fit, so that what is in use stays near the start of its table. */
export class Spans {
  /** In rising order. No two touch. */
  readonly #free: Span[];

  constructor(rows: number) {
    this.#free = [{ first: 0, rows }];
  }

  /** Returns nothing when no gap is long enough. */
  take(rows: number): Span | undefined {
    if (rows === 0) return { first: 0, rows };
    const at = this.#free.findIndex((gap) => gap.rows >= rows);
    const gap = this.#free[at];
    if (!gap) return undefined;
    const span = { first: gap.first, rows };
    gap.first += rows;
    gap.rows -= rows;
    if (gap.rows === 0) this.#free.splice(at, 1);
    return span;
  }

  giveBack({ first, rows }: Span): void {
    if (rows === 0) return;
    const later = this.#free.findIndex((gap) => gap.first > first);
    const at = later < 0 ? this.#free.length : later;
    this.#free.splice(at, 0, { first, rows });
    this.#joinWithNext(at);
    this.#joinWithNext(at - 1);
  }

  #joinWithNext(at: number): void {
    const [gap, next] = [this.#free[at], this.#free[at + 1]];
    if (!gap || !next || gap.first + gap.rows !== next.first) return;
    gap.rows += next.rows;
    this.#free.splice(at + 1, 1);
  }
}
