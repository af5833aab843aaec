// Content: browses the project's files, and imports more.

import { FolderInput, FolderOpen, Import } from "lucide-react";
import { commands, panels, wantedFile } from "../../api/index.js";
import { importSources } from "./importing.js";
import { ContentPanel } from "./panel.js";
import { acceptDrops, chooseSources } from "./sources.js";
import { followProject, goTo } from "./state.js";
import { startThumbnails } from "./thumbnails.js";

export function install(): void {
  panels.register({
    id: "content",
    title: "Content",
    icon: FolderOpen,
    component: ContentPanel,
    place: "bottom",
  });
  commands.register(
    {
      id: "content.import",
      title: "Import files…",
      group: "File",
      section: "import",
      icon: Import,
      keys: ["Mod+I"],
      run: async () => importSources(await chooseSources("files")),
    },
    {
      id: "content.importFolder",
      title: "Import a folder…",
      group: "File",
      section: "import",
      icon: FolderInput,
      run: async () => importSources(await chooseSources("folder")),
    },
  );
  wantedFile.subscribe((wanted) => wanted && goTo(wanted.path));
  acceptDrops(importSources);
  followProject();
  startThumbnails();
}
