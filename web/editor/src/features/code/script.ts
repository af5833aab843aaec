// A new script: a component, and a system that works on it.

import { openFile, project, stage } from "../../api/index.js";
import { askDialog } from "../../ui/index.js";

function wordsOf(name: string): string[] {
  return name
    .replace(/\.ts$/, "")
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[ _-]+/)
    .filter(Boolean);
}

function componentOf(name: string): string {
  return wordsOf(name)
    .map((word) => word[0].toUpperCase() + word.slice(1))
    .join("");
}

function pathOf(name: string): string {
  return `scripts/${wordsOf(name).join("-")}.ts`;
}

function check(name: string): string | undefined {
  if (!/^[a-z][\w -]{0,60}(\.ts)?$/i.test(name)) {
    return "Use letters from A to Z, digits and spaces, and start with a letter.";
  }
  const [path, component] = [pathOf(name), componentOf(name)];
  if (project.state.getState().files.some((it) => it.toLowerCase() === path)) {
    return `${path} is there already.`;
  }
  const isTaken = stage.state.getState().schemas.some((it) => it.name === component);
  return isTaken || component === "Math" ? `The name ${component} is taken.` : undefined;
}

function template(name: string): string {
  const component = componentOf(name);
  return `// Add ${component} to an entity in the Inspector, and press Play.
// When you save this file, a running game takes the change at once.

import { defineComponent, defineSystem, f32, Transform } from "trefoil";

/** Bobs up and down. */
export const ${component} = defineComponent("${component}", {
  speed: f32({ default: 1, min: 0, unit: "m/s" }),
});

defineSystem({
  id: "${wordsOf(name).join("-")}",
  stage: "fixed",
  // Runs 60 times a second. It can also ask for world, input and more.
  run({ query, time }) {
    for (const [transform, { speed }] of query(Transform, ${component})) {
      transform.position.y += speed * Math.cos(3 * time.elapsed) * time.delta;
    }
  },
});
`;
}

export async function newScript(): Promise<void> {
  const name = await askDialog({
    title: "New script",
    label: "Name",
    action: "Create",
    check,
    hint: (text) => `Makes ${pathOf(text)}, with the component ${componentOf(text)}.`,
  });
  if (name === undefined) return;
  // The file may have come while the dialog was open.
  const fault = check(name);
  if (fault) throw new Error(fault);
  await project.call("codegen_write_file", { path: pathOf(name), content: template(name) });
  await openFile(pathOf(name));
}
