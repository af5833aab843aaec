// The `query` of a system.

import type { Query } from "../index.d.ts";
import { outOfLine } from "../runtime/outline.ts";
import { Matches } from "../world/query.ts";
import type { Parts } from "./parts.ts";

export function createQuery({ link, layouts }: Parts): Query {
  const everything = new Matches(link.storage, []);
  return outOfLine((...components) => {
    let matches = everything.and(layouts.of(components[0], "component", "query"));
    for (let index = 1; index < components.length; index++) {
      matches = matches.and(layouts.of(components[index], "component", "query"));
    }
    return matches as Iterable<never>;
  });
}
