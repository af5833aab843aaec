// What a change does to one file.

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { openFile, project, report } from "../../api/index.js";
import { Badge, type Tone } from "../../ui/index.js";
import { type EntityDifference, reveal, type Shown } from "./model.js";
import { written } from "./words.js";

const TONES: Record<string, Tone | undefined> = {
  created: "success",
  added: "success",
  deleted: "error",
  removed: "error",
};
const SIGNS: Record<string, string | undefined> = { "+": "added", "-": "removed", "@": "place" };

export function FileDiff({ file }: { file: Shown }): ReactNode {
  const { path, was, entities, lines, more } = file;
  const isThere = useStore(project.state, ({ files }) => files.includes(path));
  return (
    <div className="agent-file">
      <h3>
        <button type="button" disabled={!isThere} onClick={() => openFile(path)}>
          {path}
        </button>
        {was !== "changed" && <Badge tone={TONES[was]}>{was}</Badge>}
      </h3>
      {entities.map((entity) => (
        <Entity key={entity.id} path={path} entity={entity} />
      ))}
      {lines.length > 0 && (
        <pre>
          {lines.map((line, at) => {
            const key = `${at}`;
            return (
              <span key={key} data-sign={SIGNS[line[0]]}>
                {line}
              </span>
            );
          })}
        </pre>
      )}
      {more > 0 && <p>…and {more.toLocaleString()} more</p>}
    </div>
  );
}

function Entity({ path, entity }: { path: string; entity: EntityDifference }): ReactNode {
  const { id, name, change, fields } = entity;
  return (
    <div className="agent-entity">
      <h4>
        <button type="button" data-tip={id} onClick={() => reveal(path, [id]).catch(report)}>
          {name || id}
        </button>
        {change !== "changed" && <Badge tone={TONES[change]}>{change}</Badge>}
      </h4>
      {fields.map(({ child, component, field, before, after }) => {
        const member = [component, field].filter(Boolean).join(".");
        const label = child ? `${child}: ${member}` : member;
        return (
          <code key={label}>
            <span>{label}</span>
            {before !== undefined && <del>{written(before)}</del>}
            {before !== undefined && after !== undefined && <ArrowRight />}
            {after !== undefined && <ins>{written(after)}</ins>}
          </code>
        );
      })}
    </div>
  );
}
