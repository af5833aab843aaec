// The editor's page.

import { createRoot } from "react-dom/client";
import * as editor from "./api/index.js";
import "./ui/index.js";
import { FEATURES } from "./features/index.js";
import { installShell, Shell } from "./shell/index.js";
import { startStage } from "./stage/index.js";

declare global {
  interface Window {
    /** The editor's API, for the browser's console and for tests. */
    editor: typeof editor;
  }
}

const LONGEST_WAIT_MS = 500;

window.editor = editor;
installShell(FEATURES);
void startStage();

// The first drawing of the window is long, so the stage's requests go out before it if they can.
const impatience = new Promise((go) => setTimeout(go, LONGEST_WAIT_MS));
void Promise.race([editor.project.ready, impatience]).then(() => {
  createRoot(document.getElementById("editor") ?? document.body).render(<Shell />);
});
