// Measures `trefoil assets import` on a folder of real models, into an empty project and then again.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { writeFiles } from "./projects.mjs";
import { quantile } from "./report.mjs";

/** Gives the median seconds of the whole process, or nothing without a corpus. */
export function measureImports({ binary, out, rounds }) {
  const corpus = process.env.TREFOIL_CORPUS;
  if (!corpus) return undefined;
  const dir = join(out, "imports");
  const time = () => {
    const start = performance.now();
    execFileSync(binary, ["assets", "import", corpus, "--project", dir], { stdio: "ignore" });
    return (performance.now() - start) / 1000;
  };
  const [cold, warm] = [[], []];
  for (let round = 0; round < rounds; round++) {
    writeFiles(dir, { kind: "Level", version: 1, id: "main", name: "imports", entities: [] }, {});
    cold.push(time());
    warm.push(time());
  }
  return { coldSeconds: quantile(cold, 0.5), warmSeconds: quantile(warm, 0.5) };
}
