// The module "trefoil": the functions by which scripts declare things, and what they declared.

import type * as Api from "../index.d.ts";
import type { Maths } from "../maths/index.ts";
import type { Json, Schema } from "../world/schema.ts";
import { badValue, expectText, Fault } from "./fault.ts";
import { describeFields, FIELD_HELPERS } from "./fields.ts";

const STAGES: readonly string[] = ["input", "fixed", "update", "late"];

/** A declaration, with the call stack that says where it is. */
export type Placed<T> = T & { readonly stack: string };

/** All that one set of scripts declares. */
export class Declarations {
  readonly schemas: Placed<{ schema: Json }>[] = [];
  readonly systems: Placed<Api.System & { stage: Api.Stage }>[] = [];
  /** The objects that were given to `defineSystem`, which a `run` sees as `this`. */
  readonly receivers: Placed<{ receiver: object }>[] = [];
  /** Declaring ends when the modules have run. */
  isOpen = true;

  /** The exports of "trefoil": the functions, and a name for each of the engine's schemas. */
  exports(builtIn: readonly Schema[], maths: Maths): Json {
    const functions: Omit<typeof Api, keyof Maths> = {
      ...FIELD_HELPERS,
      defineComponent: (...given) => this.#schema("component", ...given),
      defineResource: (...given) => this.#schema("resource", ...given),
      defineEvent: (...given) => this.#schema("event", ...given),
      defineSystem: (system) => this.#system(system),
    };
    const named = builtIn.filter(({ role }) => role !== "record");
    const handles = named.map(({ role, name }) => [name, Object.freeze({ kind: role, name })]);
    const exports = { ...Object.fromEntries(handles), ...functions };
    // Spreading `maths` would run its getters, and so load all of it.
    return Object.freeze(Object.defineProperties(exports, Object.getOwnPropertyDescriptors(maths)));
  }

  #schema<Role>(role: Role, name: string, given: Api.Fields = {}, options: Api.SchemaOptions = {}) {
    expectText(`The name of the ${role}`, name);
    const fields = describeFields(name, given);
    const { doc, persist, replicate } = options;
    this.schemas.push({
      schema: { name, role, fields, doc, persist, replicate },
      stack: this.#here(),
    });
    return Object.freeze({ kind: role, name });
  }

  #system(system: Api.System): void {
    const { id, stage = "update", group, run } = Object.freeze(system ?? {});
    expectText("The id of a system", id);
    if (!STAGES.includes(stage)) throw badValue("The stage", stage, `one of: ${STAGES.join(", ")}`);
    if (group !== undefined) expectText(`The group of "${id}"`, group);
    if (typeof run !== "function") throw badValue(`The \`run\` of "${id}"`, run, "a function");
    if (this.systems.some((other) => other.id === id)) {
      throw new Fault("T0307", `Two systems have the id "${id}".`, "Give each its own.");
    }
    const stack = this.#here();
    this.systems.push({ id, stage, group, run: run.bind(system), stack });
    this.receivers.push({ receiver: system, stack });
  }

  #here(): string {
    if (this.isOpen) return new Error().stack ?? "";
    throw new Fault(
      "T0307",
      "A system cannot declare anything.",
      "Move the declaration to the top level of the script.",
    );
  }
}
