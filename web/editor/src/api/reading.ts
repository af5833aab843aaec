// For a panel that shows what an operation answers.

import type { Problem } from "@trefoil/runtime/internal";
import { useEffect, useState } from "react";
import { project } from "../project/index.js";
import { problemsOf } from "./messages.js";

export interface Reading<Reply> {
  reply?: Reply;
  /** Why there is no reply, if the call was refused. */
  problems?: Problem[];
}

/** Calls an operation that takes no arguments, and again whenever the file at `path` changes. */
export function useReading<Reply>(operation: string, path: string): Reading<Reply> {
  const [reading, setReading] = useState<Reading<Reply>>({});
  useEffect(() => {
    let latest = 0;
    const read = async () => {
      const turn = ++latest;
      const next = await project.call<Reply>(operation).then(
        (reply) => ({ reply }),
        (thrown: unknown) => ({ problems: problemsOf(thrown) }),
      );
      if (turn === latest) setReading(next);
    };
    void read();
    const stops = [
      project.onResync(read),
      project.onChange(({ files }) => files.some((file) => file.path === path) && read()),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [operation, path]);
  return reading;
}
