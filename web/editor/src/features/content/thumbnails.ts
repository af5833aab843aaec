// Makes the pictures of the tiles that are in view, one at a time, and none while a game plays.

import { useEffect } from "react";
import { createStore, useStore } from "zustand";
import {
  type Blueprint,
  Preview,
  type Problem,
  problemsOf,
  project,
  Refused,
  stage,
} from "../../api/index.js";
import { type Item, isPlaceable } from "./kinds.js";
import type { Likeness } from "./replies.js";
import { keep, recall } from "./shelf.js";
import { changes } from "./state.js";

/** In pixels. */
const SIDE = 192;
/** Drawn around that and cut off, since a framed subject leaves a wide border. */
const MARGIN = 14;
/** Raised when pictures are drawn differently, so that those which browsers keep are not used. */
const EDITION = 1;
/** A presenter keeps each texture that it has met, so it is renewed after this many pictures. */
const PICTURES_A_PREVIEW = 64;

export interface Thumbnail {
  /** None for what draws nothing, or cannot be drawn. */
  url?: string;
  /** Why it cannot be. */
  problem?: Problem;
  hash?: string;
  /** The count of changes at which it was known to be right. */
  looks: number;
}

const thumbnails = createStore<ReadonlyMap<string, Thumbnail>>(() => new Map());
const inView = new Set<{ path: string }>();
let isWorking = false;
let studio: { preview: Preview; pictures: number } | undefined;

export function startThumbnails(): void {
  changes.subscribe(work);
  stage.state.subscribe(work);
}

/** Has the item's picture made for as long as the caller is mounted. */
export function useThumbnail(item: Item): Thumbnail | undefined {
  const [{ path }, hasOne] = [item, isPlaceable(item)];
  useEffect(() => {
    if (!hasOne) return;
    const wish = { path };
    inView.add(wish);
    void work();
    return () => void inView.delete(wish);
  }, [path, hasOne]);
  return useStore(thumbnails, (all) => all.get(path));
}

function nextDue(): string | undefined {
  const { mode, status } = stage.state.getState();
  if (mode === "playing" || status === "loading") return undefined;
  const [all, { looks }] = [thumbnails.getState(), changes.getState()];
  const due = [...inView].filter(({ path }) => all.get(path)?.looks !== looks);
  return (due.find(({ path }) => !all.has(path)) ?? due[0])?.path;
}

async function work(): Promise<void> {
  if (isWorking) return;
  isWorking = true;
  for (let path = nextDue(); path !== undefined; path = nextDue()) {
    const [old, { looks }] = [thumbnails.getState().get(path), changes.getState()];
    const made = await make(path, old).catch((thrown) => ({ problem: problemsOf(thrown)[0] }));
    if (!made) continue;
    const next: Thumbnail = { ...made, looks };
    if (old?.url && old.url !== next.url) URL.revokeObjectURL(old.url);
    thumbnails.setState((all) => new Map(all).set(path, next), true);
  }
  isWorking = false;
}

/** Gives nothing if a game has begun to play meanwhile. */
async function make(path: string, old?: Thumbnail): Promise<Omit<Thumbnail, "looks"> | undefined> {
  const { hash, entities } = await project.call<Likeness>("assets_likeness", { path });
  if (old?.hash === hash) return old;
  const key = `${EDITION} ${hash}`;
  let picture = await recall(key);
  if (!picture) {
    picture = await (entities.length > 0 ? render(entities) : shrink(path));
    if (!picture) return undefined;
    await keep(key, picture);
  }
  return { hash, url: picture.size > 0 ? URL.createObjectURL(picture) : undefined };
}

/** An empty blob stands for entities that draw nothing. */
async function render(entities: Blueprint[]): Promise<Blob | undefined> {
  if (studio && studio.pictures++ >= PICTURES_A_PREVIEW) {
    studio.preview.dispose();
    studio = undefined;
  }
  studio ??= { preview: new Preview(), pictures: 1 };
  const { preview } = studio;
  preview.resize(SIDE + 2 * MARGIN, SIDE + 2 * MARGIN);
  // A character is seen from −Z, and anything else from +Z.
  const isCharacter = entities.some(({ components: it }) => it.Animator || it.CharacterController);
  const Sun = { color: "#ffffff", azimuthDegrees: isCharacter ? 190 : 10, shadows: false };
  const sun = { id: "trefoil.sun", components: { Sun } };
  const fault = (await preview.show([...entities, sun])).find(
    ({ severity }) => severity === "error",
  );
  if (fault) throw new Refused([fault]);
  if (stage.state.getState().mode === "playing") return undefined;
  // One tick takes a character out of the pose that its file stores.
  if (entities.some(({ components }) => components.Animator)) preview.game?.step(1);
  if (!preview.frame({ entity: entities[0].id })?.isDrawn) return new Blob();
  preview.draw();
  return encode(preview.canvas, SIDE, SIDE, MARGIN);
}

async function shrink(path: string): Promise<Blob> {
  const { files } = JSON.parse((await project.assets([path])).game) as {
    files: Record<string, string>;
  };
  const image = await createImageBitmap(await (await fetch(`cooked/${files[path]}.bin`)).blob());
  const scale = SIDE / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((it) => Math.ceil(it * scale));
  return encode(image, width, height).finally(() => image.close());
}

/** It copies at once, since a canvas that draws in 3D is cleared once the page has shown it. */
function encode(
  source: HTMLCanvasElement | ImageBitmap,
  width: number,
  height: number,
  margin = 0,
): Promise<Blob> {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d");
  if (context) {
    // A small image keeps its pixels.
    context.imageSmoothingEnabled = source.width > width;
    context.imageSmoothingQuality = "high";
    context.drawImage(source, -margin, -margin, width + 2 * margin, height + 2 * margin);
  }
  return canvas.convertToBlob({ type: "image/webp", quality: 0.92 });
}
