// A script for the town, so that other meshes can stand in for its props. Their lights still shine.

import { Animator, Appearance, defineEvent, defineSystem, Model } from "trefoil";

export const Vanish = defineEvent("Vanish", {});

defineSystem({
  id: "vanish",
  run({ events, query, world }) {
    if (events.read(Vanish).length === 0) return;
    for (const [, id] of query(Model).without(Animator)) {
      const appearance = world.get(id, Appearance);
      if (appearance) appearance.opacity = 0;
      else world.add(id, Appearance, { opacity: 0 });
    }
  },
});
