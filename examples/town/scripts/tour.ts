// The tour: a camera glides along the level's waypoints, from afternoon into night.

import {
  bool,
  DayCycle,
  defineComponent,
  defineEvent,
  defineSystem,
  f32,
  i32,
  Transform,
  Vector3,
  vec3,
} from "trefoil";

/** On the tour's camera. */
export const Tour = defineComponent("Tour", {
  isPlaying: bool(),
  /** How far it has come, in waypoints. */
  progress: f32({ min: 0 }),
  secondsEach: f32({ default: 1.25, min: 0.1, unit: "s" }),
});

export const Waypoint = defineComponent("Waypoint", {
  order: i32({ min: 0 }),
  /** What the camera looks at. */
  target: vec3(),
  hour: f32({ min: 0, max: 24 }),
  /** Whether the tour's checks compare pictures here. */
  isStop: bool(),
});

/** Starts the tour at a waypoint. */
export const TakeTour = defineEvent("TakeTour", { from: f32({ min: 0 }) });

const eye = new Vector3();
const target = new Vector3();

/** How much a waypoint counts at a distance, in a cubic B-spline. */
function pull(distance: number): number {
  if (distance >= 2) return 0;
  const rest = 2 - distance;
  return distance < 1 ? 4 - 3 * distance * distance * rest : rest * rest * rest;
}

defineSystem({
  id: "tour",
  stage: "late",
  run({ query, input, events, camera, time }) {
    for (const [transform, tour, id] of query(Transform, Tour)) {
      const wasPlaying = tour.isPlaying;
      if (input.pressed("tour")) {
        tour.isPlaying = !wasPlaying;
        tour.progress = 0;
      }
      for (const { from } of events.read(TakeTour)) {
        tour.isPlaying = true;
        tour.progress = from;
      }
      if (tour.isPlaying && tour.progress > query(Waypoint).count - 1) tour.isPlaying = false;
      if (tour.isPlaying !== wasPlaying) camera.cut(tour.isPlaying ? id : null);
      if (!tour.isPlaying) continue;

      const { progress } = tour;
      let total = 0;
      let hour = 0;
      eye.set(0, 0, 0);
      target.set(0, 0, 0);
      for (const [{ position }, waypoint] of query(Transform, Waypoint)) {
        const weight = pull(Math.abs(progress - waypoint.order));
        if (weight === 0) continue;
        eye.addScaledVector(position, weight);
        target.addScaledVector(waypoint.target, weight);
        hour += waypoint.hour * weight;
        total += weight;
      }
      transform.position.copy(eye.divideScalar(total));
      transform.rotation.lookAt(eye, target.divideScalar(total));
      for (const [day] of query(DayCycle)) day.hour = hour / total;
      tour.progress = progress + time.delta / tour.secondsEach;
    }
  },
});
