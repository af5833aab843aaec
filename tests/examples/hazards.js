// What is most likely to part the two hosts. The first ticks each try one thing, and print what came
// of it; `// prints` marks the lines that must then be there.

import {
  defineComponent,
  defineResource,
  defineSystem,
  entity,
  float32Array,
  i32,
  Transform,
} from "trefoil";

const Rank = defineComponent("Rank", {
  score: i32(),
  order: i32(),
  cells: float32Array({ length: 2 }),
});
const Load = defineResource("Load", { ballast: float32Array(), gone: entity() });

const TRIALS = [
  function setUp({ world }) {
    for (let order = 0; order < 40; order++)
      world.spawn({ Transform: {}, Rank: { score: order % 3, order } });
  },

  function spawnDuringAQuery({ query, world }) {
    let visits = 0;
    for (const [rank, id] of query(Rank)) {
      world.spawn(
        { Transform: {}, Rank: { score: rank.score, order: 40 + rank.order } },
        { parent: id },
      );
      visits += 1;
    }
    console.log("visited", visits, "of", query(Rank).count); // prints visited 40 of 40
  },

  function keepARow({ query }) {
    let before;
    try {
      for (const [transform] of query(Transform, Rank)) {
        if (before) transform.position.x = before.position.x + 1;
        before = transform;
      }
    } catch (error) {
      console.log("kept", error.code); // prints kept T0315
    }
  },

  function growTheMemory({ query, world }) {
    const load = world.resource(Load);
    const all = query(Transform, Rank);
    const scales = all.read(Transform, "scale");
    for (const [transform, rank] of query(Transform, Rank)) {
      const { position } = transform;
      const { cells } = rank;
      position.x = rank.order;
      // Four megabytes that the world has not held before, between two writes to one row.
      if (rank.order % 10 === 0)
        load.ballast = new Float32Array(2 ** 20).fill(rank.order + 1, 0, 1);
      position.y = position.x;
      cells[1] = rank.order;
    }
    all.write(Transform, "scale", scales.fill(2));
    load.ballast = [];
  },

  function lookAfterGrowing({ query }) {
    let sum = 0;
    for (const [{ position, scale }, rank] of query(Transform, Rank))
      sum += position.y + scale.z + rank.cells[1];
    console.log("sum", sum); // prints sum 6480
  },

  function sortWithTies({ query }) {
    const rows = [...query(Rank)].sort(([a], [b]) => b.score - a.score);
    console.log(
      "ties",
      rows
        .slice(0, 4)
        .map(([rank]) => rank.order)
        .join(),
    ); // prints ties 42,45,48,51
    // A comparator that contradicts itself shows which pairs a host compares.
    rows.sort(() => Math.random() - 0.5);
    for (const [place, [rank]] of rows.entries()) rank.order = place;
  },

  function destroyWithAChild({ query, world }) {
    const id = query(Rank)
      .ids()
      .find((it) => world.children(it).length > 0);
    world.resource(Load).gone = id;
    world.destroy(id);
  },

  function takeItsSlot({ world }) {
    for (let count = 0; count < 4; count++) world.spawn({ Transform: {}, Rank: {} });
  },

  function useADestroyedId({ query, world }) {
    const { gone } = world.resource(Load);
    world.add(gone, Rank, { score: 9 });
    world.addTag(gone, "late");
    world.setParent(world.find("floor"), gone);
    world.spawn({ Rank: { score: 9 } }, { parent: gone });
    world.destroy(gone);
    const isReused = query(Rank).ids().includes(gone);
    console.log("gone", world.exists(gone), world.get(gone, Rank), world.pose(gone), isReused); // prints gone false undefined undefined false
  },

  function lookAfterwards({ query, world }) {
    const nines = query(Rank)
      .read(Rank, "score")
      .filter((score) => score === 9);
    console.log("left", query(Rank).count, nines.length, world.parent(world.find("floor"))); // prints left 82 0 null
  },
];

defineSystem({ id: "hazards", run: (context) => TRIALS[context.time.tick]?.(context) });
