// Measures the posing of a crowd: Trefoil's wasm beside Three.js's mixers, taking turns in one Chromium.

import { join } from "node:path";
import { characterGlb } from "./character.mjs";
import { BONES, CHARACTERS, makeCrowd } from "./crowd.mjs";
import { launch, openProbed, WARM_UP } from "./pages.mjs";
import { writeFiles } from "./projects.mjs";
import { quantile } from "./report.mjs";
import { servePages, serveProject } from "./servers.mjs";

const FRAMES_A_ROUND = 60;
const PEER_WARM_UP_FRAMES = 120;

const PACE = `import { defineComponent, f32 } from "trefoil";
export const Pace = defineComponent("Pace", { running: f32() });`;

function writeCrowd(dir, character) {
  const blend = [{ clip: "walk" }, { clip: "run", x: 1 }];
  const entities = makeCrowd().map(({ position, speed, running }, index) => ({
    id: `character-${index}`,
    components: {
      Transform: { position },
      Model: { asset: "assets/character.glb" },
      Animator: { speed, states: [{ name: "move", x: "Pace.running", blend }] },
      Pace: { running },
    },
  }));
  const downward = [-Math.sin(0.22), 0, 0, Math.cos(0.22)];
  entities.push(
    { id: "ground", components: { Shape: { kind: "plane", size: [80, 1, 80] } } },
    {
      id: "camera",
      components: { Transform: { position: [0, 12, 17], rotation: downward }, Camera: {} },
    },
  );
  const level = { kind: "Level", version: 1, id: "main", name: "crowd", entities };
  writeFiles(dir, level, { "assets/character.glb": character, "scripts/pace.ts": PACE });
}

/** Runs in Trefoil's page before its own code, and times two of the wasm's exports for the probe. */
function timeWasm() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    const { module, instance } = await instantiate(...args);
    const exports = { ...instance.exports };
    for (const [figure, name] of [
      ["posing", "engine_composeFrame"],
      ["tick", "engine_resume"],
    ]) {
      exports[name] = (...args) => {
        const start = performance.now();
        const result = instance.exports[name](...args);
        window.probe.add(figure, performance.now() - start);
        return result;
      };
    }
    return { module, instance: { exports } };
  };
}

/** Gives the figures, and leaves a screenshot in `out`. */
export async function measureAnimation({ binary, out, rounds, gpu }) {
  const [dir, character] = [join(out, "crowd"), characterGlb()];
  writeCrowd(dir, character);
  const { browser, viewport } = await launch(gpu);
  const servers = [];
  try {
    servers.push(
      await serveProject(binary, dir),
      await servePages({ "/": ["mixers.mjs", "three"] }),
    );
    const [page, peer] = [await browser.newPage({ viewport }), await browser.newPage()];
    await page.addInitScript(timeWasm);
    await openProbed(page, `${servers[0].url}?manual&record=off`);
    await page.screenshot({ path: join(out, "crowd.png") });
    await page.evaluate((given) => window.probe.warmUp(given), WARM_UP);
    await peer.goto(servers[1].url);
    await peer.evaluate((bytes) => window.startMixers(bytes), [...character]);
    const timePeer = (frames) => peer.evaluate((frames) => window.timeMixers(frames), frames);
    await timePeer(PEER_WARM_UP_FRAMES);

    const [samples, mixers] = [[], []];
    for (let round = 0; round < rounds; round++) {
      const settings = {
        fromTick: WARM_UP.frames + 2 * FRAMES_A_ROUND * round,
        frames: FRAMES_A_ROUND,
      };
      samples.push(...(await page.evaluate((given) => window.probe.round(given), settings)));
      mixers.push(...(await timePeer(FRAMES_A_ROUND)));
    }
    const [problem] = await page.evaluate(() => window.trefoil.problems());
    if (problem) throw new Error(problem.cause);
    const of = (figure) => samples.map((sample) => sample[figure]);
    const triangles = quantile(of("triangles"), 0);
    if (triangles < 2 * 1500 * CHARACTERS) throw new Error("not every character was drawn");
    const spread = (values) => ({ medianMs: quantile(values, 0.5), p95Ms: quantile(values, 0.95) });
    return {
      characters: CHARACTERS,
      bones: BONES,
      posing: spread(of("posing")),
      tick: spread(of("tick")),
      frame: spread(of("milliseconds")),
      mixers: spread(mixers),
      draws: quantile(of("draws"), 0.5),
    };
  } finally {
    await browser.close();
    for (const server of servers) server.stop();
  }
}
