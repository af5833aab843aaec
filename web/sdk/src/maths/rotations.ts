// The methods that `Quaternion` has here and not in Three.js, where an `Object3D` does their work.

import type { Quaternion, Vector3Like } from "../index.d.ts";
import { badValue } from "../runtime/fault.ts";
import type { Library } from "./library.ts";

type Rotations = Pick<Quaternion, "setYaw" | "setAxisAngle" | "lookAt" | "lookAlong">;

export function addRotations({ Matrix4, Quaternion, Vector3 }: Library, math: Math): void {
  const [origin, ahead, above] = [new Vector3(), new Vector3(), new Vector3()];
  const basis = new Matrix4();
  const UP: Vector3Like = { x: 0, y: 1, z: 0 };
  const rotations: Rotations & ThisType<Quaternion> = {
    setYaw(radians) {
      return this.set(0, math.sin(radians / 2), 0, math.cos(radians / 2));
    },
    setAxisAngle(x, y, z, radians) {
      const scale = math.sin(radians / 2) / math.sqrt(x * x + y * y + z * z);
      return this.set(x * scale, y * scale, z * scale, math.cos(radians / 2));
    },
    lookAt(eye, target, up) {
      if (typeof target !== "object") {
        throw badValue(
          "The target of `lookAt(eye, target)`",
          target,
          "a point, after the one to look from",
        );
      }
      return this.lookAlong(ahead.subVectors(target, eye), up);
    },
    lookAlong(direction, up = UP) {
      if (ahead.copy(direction).lengthSq() === 0) return this;
      return this.setFromRotationMatrix(basis.lookAt(origin, ahead, above.copy(up)));
    },
  };
  Object.assign(Quaternion.prototype, rotations);
}
