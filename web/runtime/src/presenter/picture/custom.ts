// The passes that view scripts have added. They outlast any one stack, level and renderer.

import type { PassBuilder } from "../../view/api.js";

export interface CustomPass {
  /** For the list of draws. */
  name: string;
  build: PassBuilder;
  /** Hears what `build`, or the shader that it describes, has thrown. */
  report(thrown: unknown): void;
}

export class CustomPasses {
  /** In the order of their adding. Each change makes it another list. */
  all: readonly CustomPass[] = [];

  /** Gives a function that takes it away again. */
  add(pass: CustomPass): () => void {
    this.all = [...this.all, pass];
    return () => void this.#remove(pass);
  }

  /** Reports a pass, once, and leaves it out from now on. */
  fail(pass: CustomPass, thrown: unknown): void {
    if (this.#remove(pass)) pass.report(thrown);
  }

  #remove(pass: CustomPass): boolean {
    const isThere = this.all.includes(pass);
    if (isThere) this.all = this.all.filter((other) => other !== pass);
    return isThere;
  }
}
