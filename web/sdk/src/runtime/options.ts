// The check of an object of options, in which a misspelt name would otherwise go unnoticed.

import { badValue, Fault } from "./fault.ts";

/** Passes on the options that were given to the function `caller`, if it knows them all. */
export function expectOptions<Options extends object>(
  caller: string,
  options: Options,
  known: readonly (keyof Options & string)[],
): Options {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    const expected = `an object with some of: ${known.join(", ")}`;
    throw badValue(`The options of \`${caller}\``, options, expected);
  }
  for (const key in options) {
    if (known.includes(key as never)) continue;
    throw new Fault(
      "T0311",
      `\`${caller}\` has no option "${key}".`,
      `Use one of: ${known.join(", ")}.`,
    );
  }
  return options;
}
