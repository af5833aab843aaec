// Compares the optimised picture with two plain ones, at the tour's stops:
//
// - the engine's own, with no culling, no rooms and nothing kept between frames;
// - one in which each prop is an ordinary Three.js mesh, made from the level's file and the source
//   GLBs. It shares only the sky, the lamps, the shadow maps, the characters and the post stack.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ssim } from "./ssim.mjs";
import { approach, send } from "./town.mjs";

export const SSIM_BAR = 0.995;

/** Every stop is by day, or else after the last window is lit. */
const SUNSET_HOUR = 18;

/**
 * Gives `{ stop, unculled, meshes }` for each stop. `screenshot(name)` gives a `Picture`. The page
 * is left at the last stop, with the meshes in `window.props`; `compareAgain` draws that once more.
 */
export async function comparePictures(page, town, stops, screenshot) {
  const look = async (stop, kind) => {
    await page.evaluate(() => {
      window.probe.makeHollow(false);
      window.trefoil.presenter.draw(1);
    });
    return screenshot(`${stop.name}-${kind}`.toLowerCase());
  };
  const set = (method, value) =>
    page.evaluate(([method, value]) => window.trefoil.game.engine[method](value), [method, value]);

  const rows = [];
  for (const stop of stops) {
    await approach(page, stop);
    const optimised = await look(stop, "optimised");
    await set("setPlain", true);
    rows.push({ stop: stop.name, unculled: ssim(optimised, await look(stop, "unculled")) });
    await set("setPlain", false);
  }

  // The meshes have no levels of detail. Both laps start from one state, so the folk stand alike.
  await set("setLodBias", 0);
  await page.evaluate(() => {
    window.start = window.trefoil.snapshot();
  });
  const finest = [];
  for (const stop of stops) {
    await approach(page, stop);
    finest.push(await look(stop, "finest"));
  }
  await page.evaluate(() => window.trefoil.game.restore(window.start));
  await set("setLodBias", 0);
  await send(page, "Vanish");
  await page.evaluate(addMeshes, JSON.stringify({ props: town.props, files: modelFiles(town) }));
  for (const [index, stop] of stops.entries()) {
    await approach(page, stop);
    await page.evaluate((isNight) => window.props.light(isNight), stop.hour > SUNSET_HOUR);
    rows[index].meshes = ssim(finest[index], await look(stop, "meshes"));
  }
  const compareAgain = async (name) => ssim(finest.at(-1), await look(stops.at(-1), name));
  return { rows, compareAgain };
}

function modelFiles({ dir, props }) {
  const paths = new Set(props.map(({ components }) => components.Model.asset));
  const read = (path) => [path, readFileSync(join(dir, path)).toString("base64")];
  return Object.fromEntries(Array.from(paths, read));
}

/** In the page: adds a mesh for each prop, which nothing culls. */
async function addMeshes(json) {
  const { props, files } = JSON.parse(json);
  const { DoubleSide, Group, Mesh } = await import("three");
  const { GLTFLoader } = await import("three/addons/loaders/GLTFLoader.js");
  const models = new Map();
  for (const [path, base64] of Object.entries(files)) {
    const { scene } = await new GLTFLoader().parseAsync(Uint8Array.fromBase64(base64).buffer, "");
    const finest = scene.children.find(({ name }) => !/^UCX_|_LOD\d$/.test(name));
    // As the engine draws every model.
    finest.material.shadowSide = DoubleSide;
    if (finest.material.map) finest.material.map.anisotropy = 8;
    models.set(path, finest);
  }

  const [group, glowing] = [new Group(), []];
  for (const { components } of props) {
    const { Transform, Model, Appearance = {}, NightGlow } = components;
    const { geometry, material } = models.get(Model.asset);
    const mesh = new Mesh(geometry, NightGlow ? material.clone() : material);
    mesh.position.fromArray(Transform.position);
    mesh.quaternion.fromArray(Transform.rotation ?? [0, 0, 0, 1]).normalize();
    mesh.scale.fromArray(Transform.scale ?? [1, 1, 1]);
    const castShadow = Appearance.castShadow ?? true;
    group.add(Object.assign(mesh, { castShadow, receiveShadow: true, frustumCulled: false }));
    if (NightGlow) glowing.push([mesh.material, NightGlow]);
    if (Appearance.emissive) {
      material.emissive.set(Appearance.emissive);
      material.emissiveIntensity = Appearance.emissiveIntensity;
    }
  }
  window.trefoil.presenter.scene.add(group);
  window.props = {
    meshes: group.children,
    light(isNight) {
      for (const [material, { color, intensity }] of glowing) {
        material.emissive.set(color);
        material.emissiveIntensity = isNight ? intensity : 0;
      }
    },
  };
}
