// Loads the subject into the preview, and asks its engine what can be played there.

import { useEffect, useMemo, useState } from "react";
import { createStore, useStore } from "zustand";
import { type Blueprint, type Problem, problemsOf, project, stage } from "../../api/index.js";
import { Preview } from "../../preview/index.js";
import { edition } from "./models.js";
import type { Subject } from "./subject.js";
import type { Joint, Review, Rigging } from "./types.js";

/** What the preview holds. */
export interface Cast {
  model: string;
  joints: Joint[];
  /** The model and each file that clips are taken from, in the order in which clips are sought. */
  files: Map<string, Rigging>;
  /** Whether the model has a skeleton or clips. */
  moves: boolean;
  problems: Problem[];
}

/** It lasts as long as the page, since starting a renderer takes a while. */
export const preview = new Preview();
/** A model whose clips are being tried on the subject. */
export const tried = createStore<string>(() => "");
/** Whether the preview's engine is between two casts, and so cannot be drawn. */
export const isLoading = createStore<boolean>(() => false);

/** The engine puts it under the puppet, at a size to match. */
const FLOOR: Blueprint = {
  id: "floor",
  components: { Transform: {}, Shape: { kind: "cylinder", color: "#7d828c", roughness: 1 } },
};

let last: { key: string; cast: Promise<Cast> } | undefined;

/** The name under which the preview has a file's takes as its source has them. */
export const uncut = (path: string): string => `${path} (uncut)`;

/** The last cast of this model, which stays while it is cooked again. */
export function useCast(subject: Subject | undefined): Cast | undefined {
  const { model, animator } = subject ?? {};
  const sources = [
    useStore(tried),
    animator?.source,
    model,
    ...(animator?.clips ?? []).map((it) => it.source),
  ];
  const key = JSON.stringify([useStore(edition), model, [...new Set(sources.filter(Boolean))]]);
  const [cast, setCast] = useState<Cast>();
  useEffect(() => {
    const [, model, paths] = JSON.parse(key) as [number, string | null, string[]];
    if (!model) return;
    if (last?.key !== key) {
      const before = last?.cast;
      isLoading.setState(true, true);
      last = { key, cast: (before ?? Promise.resolve()).then(() => load(key, model, paths)) };
    }
    let isWanted = true;
    void last.cast.then((loaded) => isWanted && setCast(loaded));
    return () => {
      isWanted = false;
    };
  }, [key]);
  return cast?.model === model ? cast : undefined;
}

async function load(key: string, model: string, paths: string[]): Promise<Cast> {
  const cast: Cast = { model, joints: [], files: new Map(), moves: false, problems: [] };
  // Someone who goes down a list of entities does not wait for each.
  if (last?.key !== key) return cast;
  try {
    const rigs: Record<string, string> = {};
    for (const path of paths) {
      const reply = await project
        .call<{ rigging: Rigging }>("rig_read", { path })
        .catch((thrown) => {
          if (path === model) throw thrown;
          cast.problems.push(...problemsOf(thrown));
        });
      if (reply) cast.files.set(path, reply.rigging);
      if (reply?.rigging.uncut) rigs[uncut(path)] = reply.rigging.uncut;
    }
    const puppet: Blueprint = {
      id: "puppet",
      components: { Transform: {}, Model: { asset: model } },
    };
    const problems = await preview.show([puppet, FLOOR], [...cast.files.keys()]);
    cast.problems.push(...problems.filter(({ severity }) => severity === "error"));
    cast.joints = JSON.parse(preview.game?.engine.puppetPrepare(JSON.stringify(rigs)) ?? "[]");
    cast.moves = cast.joints.length > 0 || Boolean(cast.files.get(model)?.clips.length);
  } catch (thrown) {
    cast.problems.push(...problemsOf(thrown));
  }
  if (last?.key === key) isLoading.setState(false, true);
  return cast;
}

const NO_REVIEW: Review = { clips: [], problems: [], fields: [] };

/** What the engine makes of the subject's Animator. */
export function useReview({ model, animator, components }: Subject, cast: Cast): Review {
  const schemas = useStore(stage.state, (state) => state.schemas);
  const isBusy = useStore(isLoading);
  return useMemo(() => {
    const engine = preview.game?.engine;
    if (!animator || !engine) return NO_REVIEW;
    try {
      const [given, known] = [JSON.stringify(animator), JSON.stringify(schemas)];
      const review = JSON.parse(engine.animatorReview(model, given, known, components)) as Review;
      // A file that has just been named is not there yet.
      return isBusy ? { ...review, problems: [] } : review;
    } catch (thrown) {
      return { ...NO_REVIEW, problems: problemsOf(thrown) };
    }
  }, [model, animator, components, schemas, cast, isBusy]);
}
