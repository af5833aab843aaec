// Installs the peers. They are large and only the benchmarks need them, so they go beside the results.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** Rapier's 0.21 on npm is built from its 0.36 crates, which Trefoil uses. */
const PACKAGES = {
  three: "0.188",
  playcanvas: "2.24.3",
  "@babylonjs/core": "9.37.1",
  "@babylonjs/havok": "1.3.14",
  "@dimforge/rapier3d": "0.21.0",
  "@dimforge/rapier3d-compat": "0.21.0",
  "@dimforge/rapier3d-simd-compat": "0.21.0",
};

const FOLDER = fileURLToPath(new URL("../target/bench/peers", import.meta.url));
export const PEER_MODULES = join(FOLDER, "node_modules");

/** Installs them unless they are all there, and gives their project's folder. */
export function installPeers() {
  if (!Object.entries(PACKAGES).every(isInstalled)) {
    const manifest = JSON.stringify({ private: true, dependencies: PACKAGES });
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(join(FOLDER, "package.json"), manifest);
    execFileSync("npm", ["install", "--no-audit"], {
      cwd: FOLDER,
      shell: process.platform === "win32",
    });
  }
  return FOLDER;
}

function isInstalled([name, version]) {
  const manifest = join(PEER_MODULES, name, "package.json");
  if (!existsSync(manifest)) return false;
  return `${JSON.parse(readFileSync(manifest, "utf8")).version}.`.startsWith(`${version}.`);
}
