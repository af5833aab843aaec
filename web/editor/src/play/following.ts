// What a run makes of changes to the project: scripts and definitions reach it, and anything else
// waits for Stop.

import type { Problem } from "@trefoil/runtime/internal";
import { notify, report } from "../api/messages.js";
import { project } from "../project/index.js";
import type { Change, Restock } from "../project/types.js";
import { stage } from "../stage/index.js";
import type { Run } from "./run.js";

/** The errors that keep the project's scripts from running. A broken prefab is only left out. */
export function blockers(problems: readonly Problem[]): Problem[] {
  return problems.filter((it) => it.severity === "error" && !it.file?.endsWith(".prefab.json"));
}

export function takeRestock(run: Run, restock: Restock): void {
  if (restock.part === "scripts") run.swapScripts(restock.scripts, restock.sourceMap);
  else if (restock.part === "views") run.loadViews(restock.views).catch(report);
  else if (restock.part === "game") {
    project.stock({ levels: false }).then(({ game }) => run.redefine(game), report);
  }
}

/** Returns the function that ends it. */
export function followProject(run: Run): () => void {
  let isOver = false;
  const catchUp = async () => {
    const { game, views, sourceMap } = await project.stock({ levels: false });
    if (isOver) return;
    run.swapScripts(JSON.stringify((JSON.parse(game) as { scripts: object }).scripts), sourceMap);
    run.redefine(game);
    await run.loadViews(views);
  };
  const endings = [
    project.onRestock((restock) => takeRestock(run, restock)),
    project.onResync(() => catchUp().catch(report)),
    project.onChange(tellOfChange),
    project.state.subscribe((now, before) => {
      const [[first], [known]] = [blockers(now.problems), blockers(before.problems)];
      if (!first || first.cause === known?.cause) return;
      notify("warning", "The game goes on with the last scripts that compiled", first.cause);
    }),
  ];
  return () => {
    isOver = true;
    for (const end of endings) end();
  };
}

function tellOfChange({ name, by, files }: Change): void {
  const { shown } = stage.state.getState();
  const isOfGame = (path: string) =>
    path === shown || path === "project.json" || path.endsWith(".prefab.json");
  const touch = files.find(({ path }) => isOfGame(path));
  if (!touch) return;
  const detail = `${name}, by ${by}. It is saved, and shows when you stop.`;
  notify("info", `${touch.path} has changed`, detail);
}
