// Putting things into the level: from the Create menu, and from files that are placed or dropped.

import { dragged, project, report, selection, showPanel, stage } from "../../api/index.js";
import { hasMod } from "../../ui/index.js";
import {
  ask,
  type Creation,
  isEditing,
  type Keys,
  type Lookout,
  markStage,
  type Pixel,
  type Recipe,
} from "./core.js";
import { pixelOf } from "./mouse.js";
import { moment } from "./settings.js";

/** The id of the preview of a file. Trefoil gives no entity one like it. */
const GHOST = ":placing";

export function recipeFor(path: string): Recipe | undefined {
  if (path.endsWith(".prefab.json")) return { kind: "prefab", path };
  if (/\.(glb|gltf|vrm|fbx|obj)($|#)/i.test(path)) return { kind: "model", path };
  if (/\.(wav|mp3|ogg|oga|opus)$/i.test(path)) return { kind: "sound", path };
  return /\.(png|jpe?g|webp)$/i.test(path) ? { kind: "image", path, aspect: 1 } : undefined;
}

/** Makes something in the middle of the view. */
export function make(recipe: Recipe): Promise<void> {
  return commit(ask("make", { recipe, keys: {} }));
}

export async function placeFile(path: string): Promise<void> {
  if (!isEditing()) throw new Error("Open a level, and pause any game, before you place a file.");
  const placing = Placing.of(path);
  placing?.show({});
  await placing?.finish();
}

async function commit(commands: Creation[]): Promise<void> {
  showPanel("viewport", { focus: false });
  const entities = commands.map(({ op: _, ...entity }) => entity);
  const made = await stage.create(`Create ${commands[0].name}`, entities);
  if (made?.length) selection.set([made[0]]);
}

/** A file on its way into the level. Its preview gives its size, once its models have come. */
class Placing {
  readonly #recipe: Recipe;
  readonly #isSameStage = markStage();
  #loaded: Promise<void> | undefined;
  #where: { at?: Pixel; keys?: Keys } | undefined;
  /** The camera when it was let go. The person may move on while its models come. */
  #view: Lookout | undefined;

  private constructor(recipe: Recipe) {
    this.#recipe = recipe;
  }

  static of(path: string): Placing | undefined {
    const recipe = recipeFor(path);
    return recipe && new Placing(recipe);
  }

  get path(): string | undefined {
    return this.#recipe.path;
  }

  show(where: { at?: Pixel; keys?: Keys }): void {
    this.#where = where;
    const [command] = this.#commands();
    const fetched = stage.preview([{ ...command, id: GHOST }]);
    const position = command.components?.Transform.position as number[];
    if (where.at) {
      moment.setState({ readout: { at: where.at, words: position.join(", ") } });
    }
    this.#loaded ??= Promise.all([fetched, this.#load()]).then(() => {
      if (this.#isWanted()) this.show(this.#where ?? {});
    }, report);
  }

  hide(): void {
    if (this.#where) stage.preview([]);
    this.#where = undefined;
    moment.setState({ readout: undefined });
  }

  async finish(): Promise<void> {
    this.#view = ask("lookout", {});
    await this.#loaded;
    if (!this.#isWanted()) return this.hide();
    // The stage has one preview, which may be of another file by now.
    this.show(this.#where ?? {});
    const commands = this.#commands();
    this.hide();
    await commit(commands);
  }

  #isWanted(): boolean {
    return Boolean(this.#where) && this.#isSameStage();
  }

  #commands(): Creation[] {
    const { at, keys = {} } = this.#where ?? {};
    const now = ask("lookout", {});
    ask("look", { from: this.#view ?? now });
    try {
      return ask("make", { recipe: this.#recipe, at, ghost: GHOST, keys });
    } finally {
      ask("look", { from: now });
    }
  }

  async #load(): Promise<void> {
    const { kind, path = "" } = this.#recipe;
    if (kind === "image") this.#recipe.aspect = await aspectOf(path);
    if (kind === "image" || kind === "model") await stage.need([path]);
  }
}

/** Its width over its height. One that cannot be read is square, and the stage says what is wrong. */
async function aspectOf(path: string): Promise<number> {
  try {
    const { files } = JSON.parse((await project.assets([path])).game);
    const image = await createImageBitmap(await (await fetch(`cooked/${files[path]}.bin`)).blob());
    const aspect = image.width / image.height;
    image.close();
    return aspect;
  } catch {
    return 1;
  }
}

/** Lets the file that is being dragged be dropped on the picture. */
export function attachDrops(picture: HTMLElement, signal: AbortSignal): void {
  let placing: Placing | undefined;
  let shownAt = "";

  const follow = (event: DragEvent) => {
    const what = dragged.getState();
    if (what?.type !== "file" || !isEditing()) return;
    if (placing?.path !== what.path) placing = Placing.of(what.path);
    if (!placing) return;
    event.preventDefault();
    if (event.dataTransfer) event.dataTransfer.dropEffect = "copy";
    const where = { at: pixelOf(picture, event), keys: { invertsSnap: hasMod(event) } };
    // A browser repeats the event while the pointer rests.
    if (JSON.stringify(where) !== shownAt) placing.show(where);
    shownAt = JSON.stringify(where);
  };
  const leave = () => {
    placing?.hide();
    [placing, shownAt] = [undefined, ""];
  };
  const drop = (event: DragEvent) => {
    follow(event);
    if (placing) picture.focus({ preventScroll: true });
    placing?.finish().catch(report);
    [placing, shownAt] = [undefined, ""];
  };
  picture.addEventListener("dragenter", follow, { signal });
  picture.addEventListener("dragover", follow, { signal });
  picture.addEventListener("dragleave", leave, { signal });
  picture.addEventListener("drop", drop, { signal });
  signal.addEventListener("abort", leave);
}
