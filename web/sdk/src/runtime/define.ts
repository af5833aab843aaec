// The module "trefoil": the functions by which scripts declare things, and what they declared.

import type * as Api from "../index.d.ts";
import type { Maths } from "../maths/index.ts";
import type { Json, Kind, Schema } from "../world/schema.ts";
import { badValue, expectText, Fault } from "./fault.ts";

const STAGES: readonly string[] = ["input", "fixed", "update", "late"];
const FIELD_OPTIONS: readonly string[] = ["default", "doc", "min", "max", "unit"];
const HELPERS =
  "f32(), i32(), bool(), vec2(), vec3(), quat(), color(), choice(), text(), asset(), entity() or list()";

/** A declaration, with the call stack that says where it is. */
export type Placed<T> = T & { readonly stack: string };

/** The value of a field helper such as `f32()`. */
class FieldDeclaration {
  readonly types?: never;
  readonly kind: Kind;
  readonly options: Json;

  constructor(kind: Kind, options: object = {}) {
    if (typeof options !== "object" || Array.isArray(options)) {
      throw badValue("The options of a field", options, "an object such as { default: 1 }");
    }
    for (const [key, value] of Object.entries(options)) {
      if (!FIELD_OPTIONS.includes(key)) {
        throw new Fault(
          "T0307",
          `A field has no option "${key}".`,
          `Use ${FIELD_OPTIONS.join(", ")}.`,
        );
      }
      if (Number.isNaN(value) || (key === "default" && Math.abs(value) === Infinity)) {
        throw badValue(`The ${key} of a field`, value, "a finite number");
      }
    }
    this.kind = kind;
    this.options = options as Json;
  }
}

function expectField(place: string, field: unknown): FieldDeclaration {
  if (field instanceof FieldDeclaration) return field;
  throw badValue(place, field, `the result of ${HELPERS}`);
}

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
    const field = (kind: string) => (options?: object) => new FieldDeclaration({ kind }, options);
    const functions: typeof Api = {
      ...maths,
      f32: field("f32"),
      i32: field("i32"),
      bool: field("bool"),
      vec2: field("vec2"),
      vec3: field("vec3"),
      quat: field("quat"),
      color: field("color"),
      text: field("text"),
      asset: field("asset"),
      entity: field("entity"),
      choice: (names, options) => new FieldDeclaration({ kind: "enum", options: names }, options),
      list(item, options) {
        // The range of the items is stored as that of the list.
        const { kind, options: inner } = expectField("The item of a list", item);
        return new FieldDeclaration(
          { kind: "list", item: kind },
          { ...inner, default: [], ...options },
        );
      },
      defineComponent: (...given) => this.#schema("component", ...given),
      defineResource: (...given) => this.#schema("resource", ...given),
      defineEvent: (...given) => this.#schema("event", ...given),
      defineSystem: (system) => this.#system(system),
    };
    const named = builtIn.filter(({ role }) => role !== "record");
    const handles = named.map(({ role, name }) => [name, Object.freeze({ kind: role, name })]);
    return Object.freeze({ ...Object.fromEntries(handles), ...functions });
  }

  #schema<Role>(role: Role, name: string, given: Api.Fields = {}, options: Api.SchemaOptions = {}) {
    expectText(`The name of the ${role}`, name);
    const fields = Object.entries(given).map(([key, field]) => {
      const { kind, options } = expectField(`${name}.${key}`, field);
      return { ...options, ...kind, name: key };
    });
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
