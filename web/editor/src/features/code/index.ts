// The Code panel: scripts and other text files.

import { ArrowRightToLine, Code, FilePlus, Save, SaveAll } from "lucide-react";
import { bars, commands, openers, type Place, panels, showPanel } from "../../api/index.js";
import { askDialog } from "../../ui/index.js";
import { files, followProject, openText, saveText } from "./files.js";
import { CodePanel, UnsavedCount } from "./panel.js";
import { newScript } from "./script.js";
import "./code.css";
import "./text.css";

const HAS_PANEL = /\.(level|prefab)\.json$|^ui\/.+\.screen\.json$/;
const TEXT = /\.([cm]?[jt]s|jsonc?|md|txt|css|html|csv|tsv|ya?ml|toml|xml|svg|mtl|glsl|wgsl)$/i;

/** With no line a level or a screen goes to its own panel, which offers the line of any error. */
function accepts(path: string, at?: Place): boolean {
  return HAS_PANEL.test(path) ? Boolean(at?.line) : TEXT.test(path);
}

async function open(path: string, at?: Place): Promise<void> {
  await openText(path, at);
  showPanel("code");
}

async function goToLine(): Promise<void> {
  const { active } = files.getState();
  const text = await askDialog({
    title: "Go to a line",
    label: `Line, from 1 to ${active?.state.doc.lines}`,
    action: "Go",
    check: (typed) => (/^\d+(:\d+)?$/.test(typed) ? undefined : "Write 12, or 12:5 for a column."),
  });
  const [line, column] = text?.split(":").map(Number) ?? [];
  if (active && text) await open(active.path, { line: Math.max(1, line), column });
}

export function install(): void {
  panels.register({ id: "code", title: "Code", icon: Code, component: CodePanel, place: "centre" });
  openers.register({ id: "code", accepts, open });
  bars.register({ id: "code.unsaved", place: "status-left", component: UnsavedCount });
  const file = { group: "File", section: "code" };
  const isTyping = () => document.activeElement?.closest("[data-panel=code]") != null;
  commands.register(
    { id: "code.newScript", title: "New script…", ...file, icon: FilePlus, run: newScript },
    {
      id: "code.save",
      title: "Save the text",
      ...file,
      icon: Save,
      keys: ["Mod+S"],
      everywhere: true,
      // With the focus elsewhere, it must not be the shell that says that all is saved.
      enabled: () =>
        files.getState().unsaved.length > 0 || (isTyping() && !!files.getState().active),
      run() {
        const { active, unsaved } = files.getState();
        const isActives = active && (isTyping() || unsaved.includes(active));
        return isActives ? saveText(active) : Promise.all(unsaved.map(saveText));
      },
    },
    {
      id: "code.saveAll",
      title: "Save all texts",
      ...file,
      icon: SaveAll,
      keys: ["Mod+Shift+S"],
      everywhere: true,
      enabled: () => files.getState().unsaved.length > 0,
      run: () => Promise.all(files.getState().unsaved.map(saveText)),
    },
    {
      id: "code.goToLine",
      title: "Go to a line…",
      group: "Code",
      icon: ArrowRightToLine,
      enabled: () => files.getState().active !== undefined,
      run: goToLine,
    },
  );
  followProject();
}
