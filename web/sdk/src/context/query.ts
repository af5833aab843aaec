// The `query` of a system.

import type { Query } from "../index.d.ts";
import { outOfLine } from "../runtime/outline.ts";
import { Matches } from "../world/query.ts";
import type { Parts } from "./parts.ts";

export function createQuery(parts: Parts): Query {
  const { layouts } = parts;
  const everything = new Matches(parts);
  return outOfLine((...components) => {
    let matches = Matches.and(everything, layouts.of(components[0], "component", "query"));
    for (let index = 1; index < components.length; index++) {
      matches = Matches.and(matches, layouts.of(components[index], "component", "query"));
    }
    return matches as never;
  });
}
