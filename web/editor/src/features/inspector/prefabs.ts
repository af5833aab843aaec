// The commands on prefabs and their instances.

import { ArrowUpFromLine, PackageOpen, PackagePlus, Undo2 } from "lucide-react";
import { type Command, notify, project, report, selection, stage } from "../../api/index.js";
import { askDialog, type MenuItem } from "../../ui/index.js";
import { allOverrides, instanceOf, type Override, reverted } from "./overrides.js";
import { isEditing, titleOf } from "./subject.js";

/** The shown file, if it can be changed now. */
function scene(): string | undefined {
  const { shown, status } = stage.state.getState();
  return isEditing() && status === "ready" ? shown : undefined;
}

/** The instance that the active entity is, or is a part of. */
function activeInstance(): string | undefined {
  const id = selection.get().at(-1);
  return scene() && id !== undefined ? instanceOf(stage.entity(id)) : undefined;
}

function pathOf(name: string): string {
  const stem = name.replace(/(\.prefab)?\.json$/, "");
  return `${stem.includes("/") ? "" : "prefabs/"}${stem}.prefab.json`;
}

function isTaken(name: string): boolean {
  const path = pathOf(name).toLowerCase();
  return project.state.getState().files.some((file) => file.toLowerCase() === path);
}

async function make(): Promise<void> {
  const [from, entities] = [scene(), selection.get()];
  const letters = stage
    .entity(entities[0])
    ?.name.toLowerCase()
    .match(/[\p{L}\d]+/gu);
  const stem = letters?.join("-") ?? "prefab";
  let value = stem;
  for (let count = 2; isTaken(value); count++) value = `${stem}-${count}`;
  const name = await askDialog({
    title: `Make a prefab of ${titleOf(entities)}`,
    label: "Name",
    value,
    action: "Make prefab",
    check: (text) => (isTaken(text) ? `${pathOf(text)} is there already.` : undefined),
    hint: pathOf,
  });
  if (name === undefined) return;
  const path = pathOf(name);
  const { id } = await project.call<{ id: string }>("prefab_make", { scene: from, entities, path });
  if (stage.state.getState().shown === from) selection.set([id]);
  notify("success", `Made ${path}.`);
}

/** Without a component, it applies all of an instance's overrides. */
export async function apply(target: Pick<Override, "entity"> & Partial<Override>): Promise<void> {
  const { entity, component, field } = target;
  const args = { scene: scene(), entity, component, field };
  const outcome = await project.call("prefab_apply", args).catch(report);
  // Some overrides cannot be moved, and it would seem that nothing had happened.
  for (const { severity, cause, remedy } of outcome?.diagnostics ?? [])
    notify(severity, cause, remedy);
}

export async function revert(overrides: readonly Override[], what: string): Promise<void> {
  await stage.edit(`Revert ${what}`, overrides.map(reverted));
}

/** What can be done with the overrides of one component, or with that of one field. */
export function overrideItems(overrides: readonly Override[], field?: string): MenuItem[] {
  const [{ entity, component }] = overrides;
  const what = `${component}${field ? `.${field}` : ""} of ${titleOf([entity])}`;
  return [
    { label: "Revert to prefab", icon: Undo2, run: () => revert(overrides, what) },
    {
      label: "Apply to prefab",
      icon: ArrowUpFromLine,
      run: () => apply({ entity, component, field }),
    },
  ];
}

/** A command on the active entity's instance. */
function onInstance(
  command: Pick<Command, "id" | "title" | "icon">,
  needsOverrides: boolean,
  run: (instance: string) => unknown,
): Command {
  const target = () => {
    const id = activeInstance();
    return id !== undefined && needsOverrides && allOverrides(id).length === 0 ? undefined : id;
  };
  return {
    ...command,
    group: "Edit",
    section: "prefab",
    enabled: () => target() !== undefined,
    run() {
      const id = target();
      return id === undefined ? undefined : run(id);
    },
  };
}

export const PREFAB_COMMANDS: readonly Command[] = [
  {
    id: "prefab.make",
    title: "Make prefab…",
    group: "Edit",
    section: "prefab",
    icon: PackagePlus,
    enabled() {
      const id = selection.get().at(-1);
      const entity = scene() && id !== undefined ? stage.entity(id) : undefined;
      return entity !== undefined && entity.instance === undefined;
    },
    run: make,
  },
  onInstance(
    { id: "prefab.apply", title: "Apply all to prefab", icon: ArrowUpFromLine },
    true,
    (entity) => apply({ entity }),
  ),
  onInstance({ id: "prefab.revert", title: "Revert all to prefab", icon: Undo2 }, true, (id) =>
    revert(allOverrides(id), titleOf([id])),
  ),
  onInstance({ id: "prefab.unpack", title: "Unpack prefab", icon: PackageOpen }, false, (entity) =>
    project.call("prefab_unpack", { scene: scene(), entity }),
  ),
];
