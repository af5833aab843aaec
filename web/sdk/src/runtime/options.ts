// The check of an object of options, in which a misspelt name would otherwise go unnoticed.

import { badValue, Fault } from "./fault.ts";

/** Passes on the options that were given to the function `caller`, if it knows them all. */
export function expectOptions<Options extends object>(
  caller: string,
  options: Options,
  known: readonly (keyof Options & string)[],
): Options {
  const names = known.join(", ");
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw badValue(`The options of \`${caller}\``, options, `an object with some of: ${names}`);
  }
  const stray = Object.keys(options).find((key) => !known.includes(key as never));
  if (stray === undefined) return options;
  throw new Fault("T0311", `\`${caller}\` has no option "${stray}".`, `Use one of: ${names}.`);
}
