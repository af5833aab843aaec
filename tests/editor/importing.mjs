// Imports and finds files as a person would, for any test that needs assets in its project.

import { settled } from "./harness.mjs";

/** The tick box of each kind of suggestion. */
const OFFERS = {
  character: "Make a playable character",
  collider: "Make a prefab with a collider",
  size: "Scale to a likely size",
  origin: "Move to the origin",
  lods: "Make levels of detail",
  textures: "Compress the textures",
};

/** Drags files or folders from the desktop onto the window, and gives the dialog once it has read them. */
export async function dropFiles(page, paths) {
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: paths, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await browser.send("Input.dispatchDragEvent", { type, x: 500, y: 200, data });
  }
  await browser.detach();
  return importDialog(page);
}

/** The import dialog, once it has read its files. */
export async function importDialog(page) {
  const dialog = page.getByRole("dialog", { name: /^Import / });
  await dialog.waitFor();
  await dialog.getByRole("progressbar").waitFor({ state: "detached" });
  return dialog;
}

/**
 * Imports files or folders, such as `join(corpus, "kits/dungeon")`, with just the suggestions in
 * `accept`. They go into the folder `to`. The Content panel then shows the first prefab or asset.
 */
export async function importFiles(page, paths, { accept = [], to = "assets" } = {}) {
  const dialog = await dropFiles(page, paths);
  const folder = dialog.getByRole("textbox", { name: "Into the folder" });
  if ((await folder.inputValue()) !== to) {
    await folder.fill(to);
    await folder.blur();
    await importDialog(page);
  }
  for (const [kind, name] of Object.entries(OFFERS)) {
    const box = dialog.getByRole("checkbox", { name });
    if (accept.includes(kind) || (await box.count()) > 0)
      await box.setChecked(accept.includes(kind));
  }
  await dialog.getByRole("button", { name: "Import", exact: true }).click();
  await dialog.waitFor({ state: "detached" });
  await settled(page);
}

/** The tile of a file or a folder, if it is in view. */
export function tile(page, path) {
  return page.locator(`[data-panel=content] [role=option][data-path=${JSON.stringify(path)}]`);
}

/** Searches the whole project for a file, and gives its tile. The Content panel must be in front. */
export async function findTile(page, path) {
  const panel = page.locator("[data-panel=content]");
  await panel.getByRole("navigation", { name: "Path" }).getByRole("button").first().click();
  await panel.getByRole("searchbox", { name: "Search files" }).fill(path);
  await tile(page, path).waitFor();
  return tile(page, path);
}
