// Completion by name, with no compiler: the script API, what a system is given, and the project's
// components and their fields.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  type CompletionSource,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { ChangeSpec, Text } from "@codemirror/state";
import { type Field, type Schema, stage } from "../../api/index.js";
import { type Declarations, type Declared, declarationsFor } from "./declarations.js";

const WORD = /^[\w$]*$/;
const NOT_CODE = /Comment|String|RegExp|Definition/;

function schemas(): Schema[] {
  return stage.state.getState().schemas.filter((schema) => !schema.internal);
}

function ofDeclared({ name, signature, doc }: Declared): Completion {
  return { label: name, detail: signature, info: doc || undefined };
}

function ofSchema({ name, role, doc }: Schema): Completion {
  return { label: name, detail: role, info: doc || undefined };
}

function ofField({ name, kind, unit, doc }: Field): Completion {
  return { label: name, detail: unit ? `${kind}, ${unit}` : kind, info: doc || undefined };
}

export function scriptCompletion(path: string): CompletionSource {
  return async (context) => {
    const typed = context.matchBefore(/[\w$]*/);
    const from = typed?.from ?? context.pos;
    const isMember = context.state.sliceDoc(from - 1, from) === ".";
    const node = syntaxTree(context.state).resolveInner(context.pos, -1);
    const isImported = node.parent?.name === "ImportGroup" || node.name === "ImportGroup";
    if (NOT_CODE.test(node.name) && !isImported) return null;
    if (!typed?.text && !isMember && !context.explicit) return null;

    const api = await declarationsFor(path);
    const owner = context.matchBefore(/[\w$]+\??\.[\w$]*/)?.text.split(/[?.]/)[0] ?? "";
    const options = isMember ? membersOf(owner, api) : names(api, !isImported);
    return { from, options, validFor: WORD };
  };
}

function names({ exports }: Declarations, doesImport: boolean): Completion[] {
  const all = new Map(schemas().map((schema) => [schema.name, ofSchema(schema)]));
  for (const { module, isType, ...declared } of exports) {
    const { name } = declared;
    const apply: Completion["apply"] = (view, _, from, to) => {
      const changes = importing(view.state.doc, isType ? `type ${name}` : name, module);
      view.dispatch(insertCompletionText(view.state, name, from, to), { changes });
    };
    const shown = all.get(name) ?? ofDeclared(declared);
    all.set(name, { ...shown, boost: isType ? -10 : 0, apply: doesImport ? apply : undefined });
  }
  return [...all.values()];
}

/** It goes by the variable's name: `world` as a system has it, and `transform` for a Transform. */
function membersOf(owner: string, { members }: Declarations): Completion[] {
  const given = members.get("Context")?.find((member) => member.name === owner);
  const type = given ? /\w+/.exec(given.signature)?.[0] : undefined;
  if (type) return members.get(type)?.map(ofDeclared) ?? [];
  const schema = schemas().find(({ name }) => name.toLowerCase() === owner.toLowerCase());
  return schema?.fields.map(ofField) ?? [];
}

/** Adds a name to the file's import from `module`, unless it is there. */
function importing(doc: Text, specifier: string, module: string): ChangeSpec {
  const text = doc.toString();
  const name = specifier.replace("type ", "");
  const statements = [...text.matchAll(/^(import (?:type )?\{)([^}]*)\} from ["'](.+)["']/gm)];
  if (statements.some((it) => it[2].split(/[^\w$]+/).includes(name))) return [];
  const own = statements.find((it) => it[3] === module && it[1] === "import {");
  if (!own) {
    const from = statements[0]?.index ?? 0;
    return { from, insert: `import { ${specifier} } from "${module}";\n` };
  }
  const listed = own[2].replace(/[\s,]*$/, "");
  const gap = listed.includes("\n") ? "\n  " : " ";
  return {
    from: own.index + own[1].length + listed.length,
    insert: `${listed ? "," : ""}${gap}${specifier}`,
  };
}

/** In a level or a prefab: the name of a component, or of one of its fields. */
export function documentCompletion({ state, pos }: CompletionContext): CompletionResult | null {
  const node = syntaxTree(state).resolveInner(pos, -1);
  if (node.name !== "PropertyName" || pos === node.to) return null;
  const keys: string[] = [];
  for (let outer = node.parent?.parent; outer; outer = outer.parent) {
    const key = outer.name === "Property" ? outer.getChild("PropertyName") : undefined;
    if (key) keys.unshift(state.sliceDoc(key.from + 1, key.to - 1));
  }
  const [list, set] = keys;
  if (list !== "entities" || (set !== "components" && set !== "overrides")) return null;
  const depth = keys.length - (set === "components" ? 2 : 3);
  const components = schemas().filter((schema) => schema.role === "component");
  const fields = components.find(({ name }) => name === keys.at(-1))?.fields ?? [];
  const options = depth === 0 ? components.map(ofSchema) : depth === 1 ? fields.map(ofField) : [];
  return { from: node.from + 1, options, validFor: WORD };
}
