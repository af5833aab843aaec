// Which of the project's models can move. A model is asked about only once something needs to know.

import { useEffect } from "react";
import { createStore, useStore } from "zustand";
import { project, report } from "../../api/index.js";
import type { RiggedModel } from "./types.js";

/** Other calls get their turn between two batches, each of which may have to be cooked. */
const BATCH = 6;

/** Goes up whenever a model may cook to something else. */
export const edition = createStore<number>(() => 0);
/** `null` for a model that does not move. */
const known = createStore<ReadonlyMap<string, RiggedModel | null>>(() => new Map());

export const isModel = (path: string): boolean => /\.(glb|gltf|vrm|fbx)(#.*)?$/i.test(path);
export const isStill = (path: string): boolean => known.getState().get(path) === null;
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

export function watchAssets(): void {
  const outdate = () => {
    known.setState(new Map(), true);
    edition.setState((count) => count + 1, true);
  };
  const matters = (path: string) => isModel(path) || /(import\.json|\.bin)$/.test(path);
  project.onChange(({ files }) => files.some(({ path }) => matters(path)) && outdate());
  project.onResync(outdate);
}

export async function surveyModels(paths: readonly string[], stop?: AbortSignal): Promise<void> {
  const unknown = paths.filter((path) => !known.getState().has(path));
  for (let at = 0; at < unknown.length && !stop?.aborted; at += BATCH) {
    const batch = unknown.slice(at, at + BATCH);
    const { models } = await project.call<{ models: RiggedModel[] }>("rig_list", { paths: batch });
    const found = batch.map(
      (path) => [path, models.find((it) => it.path === path) ?? null] as const,
    );
    known.setState((old) => new Map([...old, ...found]), true);
  }
}

/** The models that move, as far as they have been looked at, and how many have not been. */
export function useRiggedModels(): { models: RiggedModel[]; waiting: number } {
  const files = useStore(project.state, (state) => state.files);
  const [all, now] = [useStore(known), useStore(edition)];
  useEffect(() => {
    const stop = new AbortController();
    surveyModels(files.filter(isModel), stop.signal).catch(report);
    return () => stop.abort();
  }, [files, now]);
  const paths = files.filter(isModel);
  return {
    models: paths.flatMap((path) => all.get(path) ?? []),
    waiting: paths.filter((path) => !all.has(path)).length,
  };
}
