// Takes files from the desktop: by a drop anywhere on the window, or from a file chooser.

import { dragged, Refused, report } from "../../api/index.js";

export interface Source {
  /** From the top of what was dropped or chosen. */
  path: string;
  content: File;
}

/** More than this is most likely the wrong folder. */
const MAX_FILES = 10_000;

/** What the importer would pass over is not even sent. */
function isPassedOver(name: string): boolean {
  return name.startsWith(".") || name === "node_modules" || name === "__MACOSX";
}

function checkCount(files: number): void {
  if (files <= MAX_FILES) return;
  const cause = `That is more than ${MAX_FILES.toLocaleString("en")} files.`;
  const remedy = "Import its folders one by one, or use `trefoil assets import`.";
  throw new Refused([{ code: "T1543", severity: "error", cause, remedy }]);
}

/** Resolves with nothing if the chooser is closed. */
export async function chooseSources(what: "files" | "folder"): Promise<Source[] | undefined> {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: what === "folder" });
  await new Promise((resolve) => {
    input.onchange = resolve;
    input.oncancel = resolve;
    input.click();
  });
  if (!input.files?.length) return undefined;
  const all = [...input.files].map((content) => ({
    path: content.webkitRelativePath || content.name,
    content,
  }));
  const wanted = all.filter(({ path }) => !path.split("/").some(isPassedOver));
  checkCount(wanted.length);
  return wanted;
}

export function acceptDrops(take: (sources: Source[]) => Promise<void>): void {
  const show = (isOver: boolean) => document.body.toggleAttribute("data-importing", isOver);
  // Before the panels hear of it, since a text editor would take a file as text.
  const listen = (
    type: "dragenter" | "dragover" | "dragleave" | "drop",
    work: (event: DragEvent, data: DataTransfer) => void,
  ) =>
    window.addEventListener(
      type,
      (event) => {
        if (!event.dataTransfer?.types.includes("Files") || dragged.getState()) return;
        event.preventDefault();
        event.stopPropagation();
        work(event, event.dataTransfer);
      },
      { capture: true },
    );
  for (const type of ["dragenter", "dragover"] as const) {
    listen(type, (_, data) => {
      data.dropEffect = "copy";
      show(true);
    });
  }
  listen("dragleave", (event) => show(event.relatedTarget !== null));
  listen("drop", (_, data) => {
    show(false);
    // A drop's items can be read only during its event.
    const items = [...data.items].filter(({ kind }) => kind === "file");
    gather(items.map((item) => item.webkitGetAsEntry() ?? item.getAsFile()))
      .then(take)
      .catch(report);
  });
}

async function gather(tops: (FileSystemEntry | File | null)[]): Promise<Source[]> {
  const found: Source[] = [];
  const pending = tops.flatMap((top) => (top ? [{ path: top.name, entry: top }] : []));
  for (const { path, entry } of pending) {
    if (isPassedOver(entry.name)) continue;
    if (entry instanceof File) {
      found.push({ path, content: entry });
    } else if (entry.isFile) {
      const file = entry as FileSystemFileEntry;
      found.push({
        path,
        content: await new Promise((resolve, reject) => file.file(resolve, reject)),
      });
    } else {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () =>
        new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      // A folder is listed in parts, of which the last is empty.
      for (let part = await next(); part.length > 0; part = await next()) {
        pending.push(...part.map((inner) => ({ path: `${path}/${inner.name}`, entry: inner })));
        checkCount(pending.length);
      }
    }
  }
  return found;
}
