// The names in the script API, read from the declarations that the project's types are checked with.

import { typescriptLanguage } from "@codemirror/lang-javascript";
import { project } from "../../api/index.js";

export interface Declared {
  name: string;
  /** What follows the name on its first line, such as `(system: System): void`. */
  signature: string;
  doc: string;
}

export interface Declarations {
  exports: (Declared & { module: string; isType: boolean })[];
  /** The members of each interface and class. */
  members: Map<string, Declared[]>;
}

type Node = ReturnType<typeof typescriptLanguage.parser.parse>["topNode"];

const FILES = { trefoil: "trefoil", "trefoil/view": "view", "trefoil/test": "test" };
const loaded = new Map<string, Promise<Declarations>>();

/** What a script at `path` can import. */
export async function declarationsFor(path: string): Promise<Declarations> {
  const modules: (keyof typeof FILES)[] = ["trefoil"];
  if (path.startsWith("scripts/view/")) modules.push("trefoil/view");
  if (path.startsWith("tests/")) modules.push("trefoil/test");
  const all = await Promise.all(modules.map(load));
  return {
    exports: all.flatMap((it) => it.exports),
    members: new Map(all.flatMap((it) => [...it.members])),
  };
}

function load(module: keyof typeof FILES): Promise<Declarations> {
  const read = async () => {
    try {
      return parse(module, (await project.read(`.trefoil/types/${FILES[module]}.d.ts`)).text);
    } catch {
      loaded.delete(module);
      return parse(module, "");
    }
  };
  const found = loaded.get(module) ?? read();
  loaded.set(module, found);
  return found;
}

function parse(module: string, text: string): Declarations {
  const found: Declarations = { exports: [], members: new Map() };
  const describe = (name: Node, whole: Node): Declared => {
    const comment = whole.prevSibling?.name === "BlockComment" ? whole.prevSibling : undefined;
    const doc = text.slice(comment?.from ?? 0, comment?.to ?? 0).split("@example")[0];
    return {
      name: text.slice(name.from, name.to),
      signature: text.slice(name.to, text.indexOf("\n", name.to)).replace(/\s*[;{]$/, ""),
      doc: doc
        .replace(/^\/\*\*|\*\/$|\n\s*\*\/?/g, " ")
        .replace(/\s+/g, " ")
        .trim(),
    };
  };
  for (const whole of typescriptLanguage.parser
    .parse(text)
    .topNode.getChildren("ExportDeclaration")) {
    const declaration = whole.firstChild?.nextSibling;
    const typeName = declaration?.getChild("TypeDefinition");
    const name = declaration?.getChild("VariableDefinition") ?? typeName;
    if (!declaration || !name) continue;
    const declared = describe(name, whole);
    const isType = name === typeName;
    if (!found.exports.some((it) => it.name === declared.name && it.isType <= isType)) {
      found.exports.push({ ...declared, module, isType });
    }
    const members = found.members.get(declared.name) ?? [];
    const body = declaration.getChild("ObjectType") ?? declaration.getChild("ClassBody");
    for (let member = body?.firstChild; member; member = member.nextSibling) {
      const key = member.getChild("PropertyDefinition");
      const described = key && describe(key, member);
      if (described && !members.some((it) => it.name === described.name)) members.push(described);
    }
    if (members.length > 0) found.members.set(declared.name, members);
  }
  return found;
}
