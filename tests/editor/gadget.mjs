// A level with every kind of field in it, and the gestures by which the Inspector is worked.

import { project, settled } from "./harness.mjs";

export const LAMP = "prefabs/lamp.prefab.json";

const SCRIPT = `
import { asset, bool, choice, curve, defineComponent, entity, i32 } from "trefoil";
import { list, map, record, text, uint8Array, vec3 } from "trefoil";

defineComponent("Gadget", {
  armed: bool(),
  mode: choice(["idle", "fullPower"]),
  ease: choice(["linear", "inQuad", "outBounce"]),
  charges: i32({ min: 0, max: 10 }),
  target: entity(),
  dropPrefab: asset(),
  stats: record({ level: i32({ default: 1 }), title: text() }),
  stops: list(vec3({ unit: "m" })),
  loot: map(i32({ min: 1 })),
  cells: uint8Array({ length: 3 }),
});
defineComponent("Lift", { height: curve({ domain: [0, 4], min: 0, max: 6, unit: "m" }) });
`;

export function gadgetProject() {
  const entity = (name, components) => ({ id: name.toLowerCase(), name, components });
  const at = (...position) => ({ position });
  const lamp = [
    entity("Root", { Transform: {} }),
    { ...entity("Bulb", { Transform: at(0, 2, 0), PointLight: {} }), parent: "root" },
  ];
  const entities = [
    entity("Crate", { Transform: at(1, 0.5, 0), Shape: { size: [2, 1, 3] } }),
    entity("Ball", { Transform: at(-2, 0.5, 4), Shape: { kind: "sphere", radius: 0.75 } }),
    entity("Gadget", {
      Gadget: {
        stops: [
          [1, 0, 0],
          [2, 0, 0],
        ],
      },
    }),
    entity("Lift", { Lift: {} }),
    entity("Twin", { Lift: {} }),
    entity("Relic", { Ancient: { age: 900 } }),
    { ...entity("Lamp", { Transform: at(4, 0, 0) }), prefab: LAMP },
  ];
  return project(entities, {
    "scripts/gadget.ts": SCRIPT,
    [LAMP]: { kind: "Prefab", version: 1, entities: lamp },
  });
}

/** Each gesture ends once its edits are in the files. */
export function hands(editor) {
  const control = (role, name) =>
    editor.page.locator("[data-panel=inspector]").getByRole(role, { name, exact: true });
  const button = (name) => control("button", name);
  /** Clicks a control, or presses a key. */
  const press = async (what) => {
    await (typeof what === "string" ? editor.page.keyboard.press(what) : what.click());
    await settled(editor.page);
  };
  return {
    control,
    button,
    press,
    number: (name) => control("spinbutton", name),
    undo: () => press("ControlOrMeta+z"),
    async select(...ids) {
      await editor.page.evaluate((ids) => window.editor.selection.set(ids), ids);
      await settled(editor.page);
    },
    async type(field, text) {
      await field.click();
      await editor.page.keyboard.press("ControlOrMeta+a");
      await editor.page.keyboard.insertText(text);
      await press("Enter");
    },
    /** Takes the best match of the search that has just opened. */
    async choose(text) {
      await editor.page.locator(".ui-picker input:focus").waitFor();
      await editor.page.keyboard.insertText(text);
      await press("Enter");
    },
    async menu(opener, name) {
      await button(opener).click();
      await editor.page.getByRole("menuitem", { name, exact: true }).click();
      // What was chosen runs once the menu has gone.
      await editor.page.getByRole("menu").waitFor({ state: "detached" });
      await editor.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
      await settled(editor.page);
    },
    /** Drags from the middle of a control. `midway` runs before the button is let go. */
    async drag(from, right, down, midway) {
      const { mouse } = editor.page;
      const { x, y, width, height } = await from.boundingBox();
      await mouse.move(x + width / 2, y + height / 2);
      await mouse.down();
      await mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 3 });
      await midway?.();
      await mouse.up();
      await settled(editor.page);
    },
  };
}
