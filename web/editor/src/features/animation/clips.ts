// The clips that can be previewed on the subject.

import { type Cast, uncut } from "./studio.js";
import type { Subject } from "./subject.js";
import type { AnimatorClip, ClipOrigin, Reel, Review } from "./types.js";

interface Listed {
  /** Stays the same when the clip is trimmed. */
  key: string;
  name: string;
  /** How long it plays, if it can. */
  duration?: number;
  /** Its whole take. */
  reel: Reel;
}

/** One of an Animator's `clips`, or one of a file's. */
export type Clip = Listed &
  (
    | { file: ""; declared: AnimatorClip; origin?: undefined }
    | { file: string; origin: ClipOrigin; declared?: undefined }
  );

export const keyOf = (file: string, name: string): string => JSON.stringify([file, name]);
/** Exporters join the names of armatures and actions with bars. */
export const shortName = (name: string): string => name.slice(name.lastIndexOf("|") + 1) || name;

export function clipsOf({ animator }: Subject, cast: Cast, review: Review): Clip[] {
  const declared = (animator?.clips ?? []).map((clip): Clip => {
    const { name, source, take } = clip;
    const duration = review.clips.find((it) => it.name === name)?.duration;
    const reel = { library: animator?.source, name, source, take };
    return { key: keyOf("", name), name, duration, reel, file: "", declared: clip };
  });
  const ofFiles = [...cast.files].flatMap(([file, { clips }]) =>
    clips.map((origin): Clip => {
      const { name, take, start, end, isCut } = origin;
      const reel = { name, take, source: isCut ? uncut(file) : file };
      return { key: keyOf(file, name), name, duration: end - start, reel, file, origin };
    }),
  );
  return [...declared, ...ofFiles];
}

/** What is saved as the part of its take that plays. An Animator's `end` of 0 is the take's. */
export function savedRange({ declared, origin }: Clip, length: number): [number, number] {
  const { start, end } = declared ?? origin;
  return [Math.min(start, length), Math.min(end || length, length)];
}

/** What to show first: a model at rest. */
export function restingClip(clips: readonly Clip[]): Clip | undefined {
  const idles = clips.filter(({ name }) => /idle/i.test(name));
  return idles.sort((a, b) => a.name.length - b.name.length)[0] ?? clips[0];
}
