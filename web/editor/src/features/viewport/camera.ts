// Whose view the stage is drawn through: the editor's, which each level keeps, or the game's.

import { preference, project, type StageState, stage } from "../../api/index.js";
import { ask, type FieldsOf, isEditing, type Lookout } from "./core.js";

const GLIDE_MILLISECONDS = 220;

let views: ReturnType<typeof preference<Record<string, Lookout>>> | undefined;
/** The level's own view, while a game has the stage. */
let waiting: Lookout | undefined;
/** Until the person moves the camera, a level has its first view, and a paused game its own. */
let isMoved = false;
let gliding: number | undefined;

type Move = "orbit" | "turn" | "fly" | "focus" | "pan" | "zoom" | "glide";

export function move<Name extends Move>(op: Name, fields: FieldsOf<Name>): void {
  if (op !== "glide") stopGliding();
  ask(op, fields);
  isMoved = true;
  const { mode, shown } = stage.state.getState();
  if (mode === "edit" && shown) views?.setState({ [shown]: ask("lookout", {}) });
  stage.redraw();
}

export function glide(to: Lookout, { isCut = false } = {}): void {
  stopGliding();
  const [from, start] = [ask("lookout", {}), performance.now()];
  const isManual = new URLSearchParams(location.search).has("manual");
  const isAtOnce = isCut || isManual || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const step = () => {
    const time = isAtOnce ? 1 : Math.min(1, (performance.now() - start) / GLIDE_MILLISECONDS);
    move("glide", { from, to, share: 1 - (1 - time) ** 3 });
    gliding = time < 1 ? requestAnimationFrame(step) : undefined;
  };
  step();
}

function stopGliding(): void {
  if (gliding !== undefined) cancelAnimationFrame(gliding);
  gliding = undefined;
}

/** Called before each frame, since a new world has a framer that knows nothing of the camera. */
export function aim(): void {
  if (stage.state.getState().mode === "paused" && !isMoved) ask("adopt", {});
  stage.game?.engine.viewportAim(isEditing());
}

/** Takes the level's first view again, unless it has one of its own by now. */
export function reframe(): void {
  if (!isMoved && stage.state.getState().mode === "edit") ask("look", {});
}

/** Called once the stage has started. */
export function followStage(): void {
  views = preference(`viewport.views.${project.state.getState().key}`, {});
  const follow = (now: StageState, old?: StageState) => {
    if (now.mode !== (old?.mode ?? "edit")) {
      stopGliding();
      if (old?.mode === "edit") waiting = ask("lookout", {});
      if (now.mode === "edit") ask("look", { from: waiting });
      isMoved = now.mode === "edit";
    } else if (now.mode !== "edit") {
      return;
    } else if (now.shown !== old?.shown || (now.status !== old?.status && !isMoved)) {
      // A level's extent is known only once its models have come.
      stopGliding();
      isMoved = recall(now.shown);
      if (!isMoved) ask("look", {});
    } else if (now.status === old?.status) {
      return;
    }
    stage.redraw();
  };
  stage.state.subscribe(follow);
  follow(stage.state.getState());
}

/** Returns whether the level had a view, and one that the engine could read. */
function recall(path = ""): boolean {
  const from = views?.getState()[path];
  try {
    if (from) ask("look", { from });
    return Boolean(from);
  } catch {
    return false;
  }
}
