// The Viewport: the stage's picture, the editor's camera, and the tools that work in it.

import { Rotate3d } from "lucide-react";
import { commands, panels, placers, stage } from "../../api/index.js";
import { COMMANDS } from "./commands.js";
import { joinFrames } from "./frames.js";
import { placeFile, recipeFor } from "./making.js";
import { ViewportPanel } from "./panel.js";

export function install(): void {
  panels.register({
    id: "viewport",
    title: "Viewport",
    icon: Rotate3d,
    place: "centre",
    component: ViewportPanel,
  });
  commands.register(...COMMANDS);
  placers.register({ id: "viewport", accepts: (path) => !!recipeFor(path), place: placeFile });
  // A stage that cannot start says so itself.
  stage.started.then(joinFrames, () => {});
}
