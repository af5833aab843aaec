// Follows a page of docs/ as its reader would. A block is a step if it is a shell's, or if the line
// before it is one of:
//
//   `PATH`:                  the whole file
//   Entities for `PATH`:     added to a level
//   Changes to `PATH`:       a diff, with a blank line between its hunks

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root, trefoil, writeFiles } from "./harness.mjs";

/** Runs npm to its end, and gives what it printed. */
export function npm(cwd, ...args) {
  const quiet = ["--no-audit", "--no-fund", "--prefer-offline"];
  const isWindows = process.platform === "win32";
  const words = [...args, ...quiet].map((word) => (isWindows ? `"${word}"` : word));
  const { status, stdout, stderr } = spawnSync("npm", words, {
    cwd,
    encoding: "utf8",
    shell: isWindows,
  });
  assert.equal(status, 0, stderr);
  return stdout;
}

export class Guide {
  /** The commands that serve until they are stopped, which the test has to stand in for. */
  servers = [];

  constructor(page, dir) {
    this.dir = dir;
    this.sections = readFileSync(join(root, "docs", page), "utf8")
      .split(/^## /m)
      .slice(1);
  }

  /** Does the steps of the next section, which must start with `heading`. */
  follow(heading) {
    const section = this.sections.shift();
    assert.ok(section.startsWith(heading), `the next section is ${section.split("\n")[0]}`);
    for (const [, before, language, body] of section.matchAll(/(.*)\n\n```(\w+)\n([\s\S]*?)```/g)) {
      const [, verb, path] = /^(Entities for |Changes to )?`([^`]+)`:$/.exec(before) ?? [];
      if (language === "sh") for (const line of body.trim().split("\n")) this.#run(line);
      else if (verb === "Entities for ") this.#addEntities(path, JSON.parse(body));
      else if (verb) this.#patch(path, body);
      else if (path) writeFiles(this.dir, { [path]: body });
      else assert.fail(`a block is no step: ${body}`);
    }
  }

  #run(line) {
    const [program, ...args] = line.replace(/\s+#.*/, "").split(" ");
    if (program === "cd") this.dir = join(this.dir, args[0]);
    else if (program === "npm") npm(this.dir, ...args);
    else if (program === "rm")
      for (const path of args.slice(1))
        rmSync(join(this.dir, path), { recursive: true, force: true });
    else if (program !== "trefoil" || ["play", "edit"].includes(args[0])) this.servers.push(line);
    else {
      const { status, stdout, stderr } = trefoil(args, { cwd: this.dir });
      assert.equal(status, 0, `${line}\n${stdout}${stderr}`);
    }
  }

  #read(path) {
    return readFileSync(join(this.dir, path), "utf8");
  }

  #addEntities(path, entities) {
    const level = JSON.parse(this.#read(path));
    level.entities.push(...entities);
    writeFiles(this.dir, { [path]: level });
  }

  #patch(path, diff) {
    let text = this.#read(path);
    for (const hunk of diff.trimEnd().split("\n\n")) {
      const without = (sign) =>
        hunk
          .split("\n")
          .filter((line) => line[0] !== sign)
          .map((line) => line.slice(1))
          .join("\n");
      assert.ok(text.includes(without("+")), `${path} has no ${without("+")}`);
      text = text.replace(without("+"), () => without("-"));
    }
    writeFiles(this.dir, { [path]: text });
  }
}
