// The viewport's part in each frame of the stage.

import type { Game } from "@trefoil/runtime/internal";
import { Group } from "three/webgpu";
import { selection, stage } from "../../api/index.js";
import { aim, followStage, reframe } from "./camera.js";
import { ask, isEditing, type Pixel } from "./core.js";
import { followPreview } from "./quality.js";
import { Grid } from "./scene/grid.js";
import { Outline } from "./scene/outline.js";
import { Wires } from "./scene/wires.js";
import { moment, settings } from "./settings.js";

let wanted: Pixel | undefined;

/** The canvas takes the size with the next frame: resizing clears it, which would flash. */
export function resize(size: Pixel): void {
  const isFirst = wanted === undefined;
  wanted = size;
  if (stage.game) ask("resize", { size });
  // The level may have come before the panel, and been framed for a square.
  if (stage.game && isFirst) reframe();
  stage.redraw();
}

export function joinFrames({ engine, presenter }: Game): void {
  const [grid, wires, outline] = [new Grid(), new Wires(), new Outline(presenter)];
  grid.mesh.name = "Editor grid";
  wires.group.name = "Editor wires";
  outline.mesh.name = "Editor outline";
  const { picture } = presenter;
  // The grid stays among the level's things, since sprites and glass lie over it.
  picture.overlay = new Group().add(wires.group, outline.mesh);
  presenter.scene.add(grid.mesh, picture.overlay);
  picture.onChange = stage.redraw;
  followPreview(picture.quality);
  let sized = "";

  stage.beforeDraw.add(() => {
    const ratio = devicePixelRatio;
    if (wanted && sized !== `${wanted} ${ratio}`) presenter.resize(...wanted, ratio);
    sized = `${wanted} ${ratio}`;
    picture.isContinuous = stage.state.getState().mode === "playing";
    aim();
    const overlay = isEditing() ? ask("overlay", {}) : undefined;
    if (overlay || moment.getState().overlay) moment.setState({ overlay });
    grid.update(settings.getState().grid ? overlay?.lookout : undefined);
    wires.update(overlay && engine.viewportWires());
  });
  presenter.beforeRender.add(() => {
    grid.face(presenter.camera);
    wires.face(presenter.camera);
    outline.update(isEditing() && selection.get().length > 0 && engine.viewportOutlined());
  });
  selection.ids.subscribe(stage.redraw);
  settings.subscribe(stage.redraw);
  if (wanted) resize(wanted);
  followStage();
}
