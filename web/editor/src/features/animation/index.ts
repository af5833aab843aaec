// The Animation panel: a model's clips, skeleton and humanoid map, and an entity's state machine.

import { PersonStanding } from "lucide-react";
import { openers, openFile, panels, selection, showPanel } from "../../api/index.js";
import { isModel, isStill, surveyModels, watchAssets } from "./models.js";
import { AnimationPanel } from "./panel.js";
import { wanted } from "./subject.js";
import "./animation.css";

export function install(): void {
  panels.register({
    id: "animation",
    title: "Animation",
    icon: PersonStanding,
    place: "centre",
    component: AnimationPanel,
  });
  openers.register({
    id: "animation",
    accepts: (path) => isModel(path) && !isStill(path),
    // Only cooking tells whether a model moves. One that does not is left to the next opener.
    async open(path, at) {
      await surveyModels([path]);
      if (isStill(path)) return openFile(path, at);
      wanted.setState({ model: path }, true);
      showPanel("animation");
    },
  });
  selection.ids.subscribe((ids) => ids.length > 0 && wanted.setState({}, true));
  watchAssets();
}
