// The `camera` of a system.

import type { CameraControl, Entity, ScreenPoint } from "../index.d.ts";
import { badValue } from "../runtime/fault.ts";
import type { Parts } from "./parts.ts";

export function createCamera({ call }: Parts): CameraControl {
  const status = () => call<{ active: Entity | null; blending: boolean }>("camera.status");
  const change = (camera: Entity | null, blend: object) => {
    // Left out, it would mean the same as null, and hide a mistake.
    if (camera === undefined) throw badValue("The camera", camera, "an entity or null");
    call("camera.change", { ...blend, camera });
  };
  return {
    active: () => status().active,
    isBlending: () => status().blending,
    cut: (camera) => change(camera, { seconds: 0 }),
    blendTo(camera, blend = {}) {
      if (typeof blend !== "object") throw badValue("The blend", blend, "{ seconds, ease }");
      change(camera, blend);
    },
    shake(shake) {
      call("camera.shake", shake);
    },
    project: (point) => call<ScreenPoint | null>("camera.project", { point }),
  };
}
