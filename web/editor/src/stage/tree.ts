// The hierarchy's rows, which the engine works out. Until that has started there are none.

import { engine, present } from "./parts.js";
import type { Tree } from "./types.js";

export const tree: Tree = {
  counts() {
    const [rows = 0, entities = 0, matches = 0] = present.game?.engine.treeCounts() ?? [];
    return { rows, entities, matches };
  },
  rows: (start, end) => JSON.parse(present.game?.engine.treeRows(start, end) ?? "[]"),
  ids: (start, end) => JSON.parse(present.game?.engine.treeIds(start, end) ?? "[]"),
  position: (id) => present.game?.engine.treePosition(id),
  relatives: (id) => JSON.parse(engine().treeRelatives(id)),
  filter: (text) => present.game?.engine.treeFilter(text),
  fold: (id, isOpen, deep = false) => present.game?.engine.treeFold(id, isOpen, deep),
  reveal: (id) => present.game?.engine.treeReveal(id),
};
