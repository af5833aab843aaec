// One variant of one scene in a page of its own: its picture, its samples and its row of bench.json.

import { join } from "node:path";
import { Picture } from "../tests/browser/picture.mjs";
import { openProbed } from "./pages.mjs";
import { quantile } from "./report.mjs";
import { wordsOf } from "./variants.mjs";

/** A picture that differs from another by more than this, in levels of 255, is of something else. */
const MAX_PICTURE_DIFFERENCE = 10;

export class Run {
  /** Any of these voids its figures. */
  errors = [];
  #samples = [];

  constructor(scene, variant) {
    this.scene = scene;
    this.variant = variant;
    this.name = [scene, ...wordsOf(variant)].join("-");
  }

  /** Loads the variant from its server. With `pictures`, leaves one of its first frame in `out`. */
  async open({ browser, viewport }, serverUrl, { out, pictures }) {
    const { engine, variant, technique = "", renderer, backend, recording } = this.variant;
    const page = await browser.newPage({ viewport });
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (said) => said.type() === "error" && this.errors.push(said.text()));
    const options = new URLSearchParams({ scene: this.scene, variant, technique, backend });
    const path =
      engine === "trefoil"
        ? `?manual&record=${recording ? "on" : "off"}&backend=${backend}`
        : `${renderer ?? engine}?${options}`;
    const found = await openProbed(page, serverUrl + path, !pictures);
    if (found.backend !== backend) this.errors.push(`${found.backend} ran in place of ${backend}`);
    Object.assign(this, { page, gpu: found.gpu, loadMs: found.loadMs });
    if (!pictures) return;
    this.picture = new Picture(await page.screenshot({ path: join(out, `${this.name}.png`) }));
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

  /** Its row of bench.json. It is an error to have drawn another picture than `model`. */
  async row(model) {
    const problems = await this.page.evaluate(() => window.trefoil?.problems() ?? []);
    this.errors.push(...problems.map((problem) => JSON.stringify(problem)));
    const pictureDifference = this.picture?.difference(model.picture);
    if (pictureDifference > MAX_PICTURE_DIFFERENCE) {
      this.errors.push(`it draws another picture than ${model.name}`);
    }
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
      ...(this.errors.length > 0 && { errors: [...new Set(this.errors)] }),
    };
  }
}

/** Prints the errors of these rows, and if there are any has the process fail at its end. */
export function printErrors(rows) {
  for (const row of rows.filter(({ errors }) => errors)) {
    console.log(`  FAILED  ${row.scene}, ${wordsOf(row).join(" ")}: ${row.errors.join("; ")}`);
    process.exitCode = 1;
  }
}
