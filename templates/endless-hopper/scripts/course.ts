// Lays rows ahead of the camera and takes them up behind it, without end.

import {
  bool,
  choice,
  type Dice,
  defineResource,
  defineSystem,
  i32,
  LevelLoaded,
  MathUtils,
  seededRandom,
  Transform,
  type ViewOf,
} from "trefoil";
import { rowAtZ } from "./grid.ts";
import { LAND_ROWS } from "./lands.ts";
import { buildRow, type Plan } from "./rows.ts";
import { COURSE_SEED, difficulty, EDGE, SHIFT_ROWS } from "./rules.ts";
import { Row } from "./state.ts";

/** Enough for a tall phone, and for a second chance that goes back over a wide river. */
const ROWS_AHEAD = 18;
const ROWS_BEHIND = 20;

export const Course = defineResource("Course", {
  next: i32({ default: -ROWS_BEHIND + 1, doc: "The next row to lay." }),
  stretch: choice(["grass", "road", "river", "rails"], { doc: "What is being laid." }),
  left: i32({ default: ROWS_BEHIND + 3, doc: "How many more rows of it." }),
  hasLogs: bool({ doc: "Whether this river has had logs." }),
  path: i32({ doc: "A column that is kept open, so that there is always a way through." }),
});

/** Dangers and grass take turns, and the dangers grow wider. */
function beginStretch(course: ViewOf<typeof Course>, dice: Dice): void {
  const hard = difficulty(course.next);
  if (course.stretch === "grass") {
    const [river, rails] = [course.next > 8 ? 4 : 0, course.next > 16 ? 2 : 0];
    course.stretch = dice.weighted({ road: 5, river, rails });
    course.left =
      course.stretch === "rails"
        ? dice.int(1, 1 + Math.round(2 * hard))
        : dice.int(2, 2 + Math.round(4 * hard));
  } else {
    course.stretch = "grass";
    course.left = dice.int(1, dice.chance(hard) ? 2 : 3);
  }
}

function planRow(course: ViewOf<typeof Course>, dice: Dice): Plan {
  if (course.left === 0) beginStretch(course, dice);
  const index = course.next++;
  const entry = course.path;
  course.left--;
  // Each land begins with a lawn, which has its name on it.
  if (index % LAND_ROWS === 0) return { index, kind: "grass", entry, exit: entry, isLast: true };
  if (course.stretch === "grass" && index > 2) {
    course.path = MathUtils.clamp(entry + dice.int(-2, 2), 1 - EDGE, EDGE - 1);
  }
  // Lily pads never follow logs, which might carry the hopper past the only one that leads on.
  course.hasLogs = course.stretch === "river" && (course.hasLogs || dice.chance(0.6));
  const water = course.hasLogs ? "logs" : "lilies";
  const kind = course.stretch === "river" ? water : course.stretch;
  const isLast = course.left === 0 || course.next % LAND_ROWS === 0;
  return { index, kind, entry, exit: course.path, isLast };
}

defineSystem({
  id: "course.extend",
  stage: "late",
  run(context) {
    const { events, query, world } = context;
    if (events.read(LevelLoaded).length > 0) world.reset(Course);
    const z = world.get(world.find("dolly"), Transform)?.position.z ?? 0;
    const middle = rowAtZ(context, z);

    const course = world.resource(Course);
    while (course.next < middle + ROWS_AHEAD) {
      const dice = seededRandom(COURSE_SEED, course.next);
      buildRow(context, planRow(course, dice), dice);
    }
    for (const [row, entity] of query(Row)) {
      if (row.index < middle - ROWS_BEHIND) world.destroy(entity);
    }
    if (z < -SHIFT_ROWS) world.shiftOrigin([0, 0, -SHIFT_ROWS]);
  },
});
