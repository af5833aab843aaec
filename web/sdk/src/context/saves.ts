// The `saves` of a system.

import type { SavesControl } from "../index.d.ts";
import { badValue } from "../runtime/fault.ts";
import { expectOptions } from "../runtime/options.ts";
import type { Parts } from "./parts.ts";

export function createSaves({ call }: Parts): SavesControl {
  return {
    write(slot, options = {}) {
      const { label, only } = expectOptions("write", options, ["label", "only"]);
      const isOfResources = Array.isArray(only) && only.every((it) => it?.kind === "resource");
      if (only !== undefined && !(isOfResources && only.length > 0)) {
        throw badValue("`only`", only, "a list of one resource or more");
      }
      call("saves.write", { slot, label, only: only?.map(({ name }) => name) });
    },
    load: (slot) => void call("saves.load", { slot }),
    has: (slot) => call("saves.find", { slot }) !== null,
    erase: (slot) => void call("saves.erase", { slot }),
  };
}
