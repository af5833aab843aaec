// The groups that one view has asked to follow entities.

import { Group } from "three/webgpu";
import { badValue } from "../../../sdk/src/runtime/fault.ts";
import type { Entity, Follower } from "./api.js";
import type { Host } from "./stage.js";

/** Finding out what the scene still needs takes a walk of it, so it is done for this many at once. */
const SWEEP_AFTER = 64;

type OnGone = (follower: Follower) => void;

interface Followed {
  follower: Follower;
  onGone: OnGone | undefined;
}

export class Followers {
  readonly group = new Group();
  #followed: Followed[] = [];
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
    this.#place(follower, 1);
    this.group.add(follower);
    this.#followed.push({ follower, onGone });
    return follower;
  }

  move(alpha: number, report: (thrown: unknown) => void): void {
    let gone: Followed[] | undefined;
    for (let index = 0; index < this.#followed.length; index++) {
      const followed = this.#followed[index];
      if (this.#place(followed.follower, alpha)) continue;
      gone ??= [];
      gone.push(followed);
    }
    if (gone) this.#retire(gone, report);
  }

  #retire(gone: Followed[], report: (thrown: unknown) => void): void {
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

  /** Puts `follower` where its entity is drawn. False if that is gone. */
  #place(follower: Follower, alpha: number): boolean {
    const pose = this.host.reader.pose(follower.entity, alpha);
    if (!pose) return false;
    follower.position.fromArray(pose, 0);
    follower.quaternion.fromArray(pose, 3);
    follower.scale.fromArray(pose, 7);
    return true;
  }
}
