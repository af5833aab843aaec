// One variant of one scene in a page of its own: its picture, its samples and its row of bench.json.

import { join } from "node:path";
import { Picture } from "../tests/browser/picture.mjs";
import { openProbed } from "./pages.mjs";
import { quantile } from "./report.mjs";
import { wordsOf } from "./variants.mjs";

/** A picture that differs from another by more than this, in levels of 255, is of something else. */
const MAX_PICTURE_DIFFERENCE = 10;

export class Run {
  #errors = [];
  #samples = [];

  constructor(scene, variant) {
    this.scene = scene;
    this.variant = variant;
    this.name = [scene, ...wordsOf(variant)].join("-");
  }

  /** Loads the variant from its server, and leaves a screenshot of its first frame in `out`. */
  async open({ browser, viewport }, serverUrl, out) {
    const { engine, variant, technique = "", renderer, backend, recording } = this.variant;
    const page = await browser.newPage({ viewport });
    page.on("pageerror", (error) => this.#errors.push(error.message));
    page.on("console", (said) => said.type() === "error" && this.#errors.push(said.text()));
    const options = new URLSearchParams({ scene: this.scene, variant, technique, backend });
    const path =
      engine === "trefoil"
        ? `?manual&record=${recording ? "on" : "off"}&backend=${backend}`
        : `${renderer ?? engine}?${options}`;
    const found = await openProbed(page, serverUrl + path);
    if (found.backend !== backend) this.#fail(`asked for ${backend}, but ${found.backend} ran`);
    const picture = new Picture(await page.screenshot({ path: join(out, `${this.name}.png`) }));
    Object.assign(this, { page, picture, gpu: found.gpu, loadMs: found.loadMs });
  }

  warmUp(settings) {
    return this.page.evaluate((given) => window.probe.warmUp(given), settings);
  }

  /** Times some frames, and gives their samples without keeping them. */
  play(settings) {
    return this.page.evaluate((given) => window.probe.round(given), settings);
  }

  async round(settings) {
    this.#samples.push(...(await this.play(settings)));
  }

  /** Its row of bench.json. Fails if the page had an error, or drew another picture than `model`. */
  async row(model) {
    const problems = await this.page.evaluate(() => window.trefoil?.problems() ?? []);
    this.#errors.push(...problems.map((problem) => JSON.stringify(problem)));
    const pictureDifference = this.picture.difference(model.picture);
    if (pictureDifference > MAX_PICTURE_DIFFERENCE) {
      this.#fail(`its picture differs by ${pictureDifference.toFixed(1)} from ${model.name}'s`);
    }
    if (this.#errors.length > 0) this.#fail("it had errors");
    const all = (figure) => this.#samples.map((sample) => sample[figure]);
    return {
      scene: this.scene,
      ...this.variant,
      medianMs: quantile(all("milliseconds"), 0.5),
      p95Ms: quantile(all("milliseconds"), 0.95),
      draws: Math.round(quantile(all("draws"), 0.5)),
      triangles: Math.round(quantile(all("triangles"), 0.5)),
      gpu: this.gpu,
      pictureDifference,
    };
  }

  #fail(cause) {
    throw new Error([`${this.name} failed: ${cause}`, ...new Set(this.#errors)].join("\n"));
  }
}
