// The preview's clock and camera. A frame is drawn when something has changed and the picture is on
// the page, and at no other time.

import { Vector3 } from "three/webgpu";
import { createStore } from "zustand";
import { type Problem, preference, problemsOf } from "../../api/index.js";
import { isLoading, preview } from "./studio.js";
import type { Reel } from "./types.js";

/** In seconds. Files do not say at what rate they were keyed, and most were at this one. */
export const FRAME = 1 / 30;
/** A slow frame does not skip more of a clip than this (s). */
const LONGEST_STEP = 0.25;

export type Range = readonly [start: number, end: number];

export interface Orbit {
  yawDegrees: number;
  pitchDegrees: number;
  zoom: number;
  pan: [number, number];
}

export const HOME: Orbit = { yawDegrees: 28, pitchDegrees: -10, zoom: 1, pan: [0, 0] };

export const options = preference("animation", {
  view: "clips" as "clips" | "states" | "skeleton" | "retarget",
  loop: true,
  speed: 1,
  inPlace: true,
  showsSkeleton: false,
});

export const player = createStore(() => ({
  /** The key of the clip that was chosen. */
  chosen: "",
  /** Of the take that is loaded, or 0. */
  length: 0,
  /** Why it could not be. */
  problem: undefined as Problem | undefined,
  range: [0, 0] as Range,
  isPlaying: false,
}));
/** In seconds of the take. */
export const time = createStore<number>(() => 0);
export const orbit = createStore<Orbit>(() => HOME);
/** Where each node of the rig was last drawn, in CSS pixels: x and y, or NaN behind the camera. */
export const spots = createStore<Float32Array>(() => new Float32Array());

let size: [number, number] | undefined;
let sizedFor = "";
let isDue = false;
let lastTick: number | undefined;

/** Puts a take on the puppet, and gives its length. */
export function loadReel(reel: (Reel & { inPlace: boolean }) | undefined): number {
  let [length, problem]: [number, Problem?] = [0];
  try {
    length = preview.game?.engine.puppetLoad(JSON.stringify(reel ?? null)) ?? 0;
  } catch (thrown) {
    [problem] = problemsOf(thrown);
  }
  player.setState(({ isPlaying }) => ({ length, problem, isPlaying: isPlaying && length > 0 }));
  redraw();
  return length;
}

export function seek(seconds: number): void {
  time.setState(Math.min(Math.max(seconds, 0), player.getState().length), true);
}

/** Pauses on a whole frame. */
export function stepFrames(frames: number): void {
  player.setState({ isPlaying: false });
  seek((Math.round(time.getState() / FRAME) + frames) * FRAME);
}

export function togglePlaying(): void {
  const { isPlaying, range, length } = player.getState();
  if (!isPlaying && time.getState() >= range[1]) seek(range[0]);
  player.setState({ isPlaying: !isPlaying && length > 0 });
}

/** Gives the picture's size, or says that it is off the page. */
export function setPicture(next: [number, number] | undefined): void {
  size = next?.every((side) => side > 0) ? next : undefined;
  redraw();
}

function redraw(): void {
  if (isDue || !size) return;
  isDue = true;
  requestAnimationFrame(frame);
}

function frame(now: number): void {
  const seconds = Math.min((now - (lastTick ?? now)) / 1000, LONGEST_STEP);
  const canDraw = size && !isLoading.getState();
  if (canDraw && player.getState().isPlaying) advance(seconds * options.getState().speed);
  isDue = false;
  lastTick = canDraw && player.getState().isPlaying ? now : undefined;
  if (size && canDraw) draw(size);
  if (lastTick !== undefined) redraw();
}

function advance(seconds: number): void {
  const [start, end] = player.getState().range;
  const next = Math.max(time.getState(), start) + seconds;
  const isLooping = options.getState().loop && end > start;
  seek(isLooping ? start + ((next - start) % (end - start)) : Math.min(next, end));
  if (!isLooping && next >= end) player.setState({ isPlaying: false });
}

function draw([width, height]: [number, number]): void {
  if (!preview.game) return;
  const { engine, presenter } = preview.game;
  // Sizing a canvas clears it and makes its buffers anew, even if the size is the same.
  const wanted = [width, height, devicePixelRatio] as const;
  if (String(wanted) !== sizedFor) preview.resize(...wanted);
  sizedFor = String(wanted);
  const places = engine.puppetHold(time.getState());
  engine.puppetOrbit(JSON.stringify(orbit.getState()), width / height);
  preview.draw();
  const [drawn, point] = [new Float32Array((2 * places.length) / 3), new Vector3()];
  for (let node = 0; 3 * node < places.length; node++) {
    const { x, y, z } = point
      .fromArray(places, 3 * node)
      .applyMatrix4(presenter.camera.matrixWorldInverse);
    const seen = point.set(x, y, z).applyMatrix4(presenter.camera.projectionMatrix);
    drawn[2 * node] = z < 0 ? ((1 + seen.x) * width) / 2 : Number.NaN;
    drawn[2 * node + 1] = ((1 - seen.y) * height) / 2;
  }
  spots.setState(drawn, true);
}

for (const store of [time, orbit, isLoading]) store.subscribe(redraw);
player.subscribe((now, before) => now.isPlaying !== before.isPlaying && redraw());
