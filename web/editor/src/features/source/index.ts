// The Source control panel: what has changed since the last commit, and committing it.

import { GitBranch, GitCommitHorizontal } from "lucide-react";
import { bars, commands, panels, project, showPanel } from "../../api/index.js";
import { BranchItem, SourcePanel } from "./panel.js";
import { refresh } from "./repository.js";
import "./source.css";

export function install(): void {
  const title = "Source control";
  panels.register({ id: "source", title, icon: GitBranch, component: SourcePanel, place: "left" });
  bars.register({ id: "source.branch", place: "status-left", component: BranchItem });
  commands.register({
    id: "source.commit",
    title: "Commit…",
    group: "File",
    section: "source",
    icon: GitCommitHorizontal,
    run: () => showPanel("source"),
  });
  // The branch is in the status bar, and may have been switched in a terminal.
  window.addEventListener("focus", refresh);
  project.onResync(refresh);
  void project.ready.then(refresh);
}
