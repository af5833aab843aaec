// The groups that one view has asked to follow entities.

import { Group } from "three/webgpu";
import { badValue } from "../../../sdk/src/runtime/fault.ts";
import type { Entity, Follower } from "./api.js";
import { POSE_FLOATS } from "./reader.js";
import type { Host } from "./stage.js";

/** Finding out what the scene still needs takes a walk of it, so it is done for this many at once. */
const SWEEP_AFTER = 64;

type OnGone = (follower: Follower) => void;

export class Followers {
  readonly group = new Group();
  #followed: { follower: Follower; onGone: OnGone | undefined }[] = [];
  #retired: Follower[] = [];

  /** `kept` gives what the view holds on to, whether or not it is in the scene. */
  constructor(
    private readonly host: Host,
    private readonly kept: () => unknown[],
  ) {}

  add(entity: Entity | null, onGone?: OnGone): Follower {
    if (entity !== null && !Number.isInteger(entity)) {
      throw badValue("What is followed", entity, "an entity, as `world.find` gives");
    }
    const follower = Object.assign(new Group(), { entity, gone: false });
    place(follower, this.host.reader.poses([entity], 1), 0);
    this.group.add(follower);
    this.#followed.push({ follower, onGone });
    return follower;
  }

  move(alpha: number, report: (thrown: unknown) => void): void {
    if (this.#followed.length === 0) return;
    const entities = this.#followed.map(({ follower }) => follower.entity);
    const poses = this.host.reader.poses(entities, alpha);
    const gone = this.#followed.filter((it, at) => !place(it.follower, poses, at * POSE_FLOATS));
    if (gone.length === 0) return;

    for (const { follower, onGone } of gone) {
      Object.assign(follower, { gone: true }).removeFromParent();
      this.#retired.push(follower);
      try {
        onGone?.(follower);
      } catch (thrown) {
        report(thrown);
      }
    }
    this.#followed = this.#followed.filter(({ follower }) => !follower.gone);
    if (this.#retired.length >= SWEEP_AFTER) this.sweep();
  }

  /** Disposes of what only the followers of destroyed entities hold. */
  sweep(): void {
    const { resources } = this.host;
    if (this.#retired.length > 0) resources.release(resources.of(this.#retired), this.kept());
    this.#retired = [];
  }
}

/** Gives `follower` the pose at `start`. False if its entity is gone. */
function place(follower: Follower, poses: Float32Array, start: number): boolean {
  if (Number.isNaN(poses[start])) return false;
  follower.position.fromArray(poses, start);
  follower.quaternion.fromArray(poses, start + 3);
  follower.scale.fromArray(poses, start + 7);
  return true;
}
