// How one file differs from the last commit: by entity and field, by line, or by size.

import { ArrowDownUp, type LucideIcon, Maximize2, Minus, Pencil, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Json, openFile, report, selection, showPanel, stage } from "../../api/index.js";
import { Button, Dialog, ProblemList, showDialog, type Tone } from "../../ui/index.js";
import type { Difference, EntityDifference, FieldDifference, Hunk } from "./repository.js";

const PAGE = 100;
const MAX_VALUE_LENGTH = 240;

const CHANGES: Record<EntityDifference["change"], { icon: LucideIcon; tone: Tone }> = {
  added: { icon: Plus, tone: "success" },
  removed: { icon: Minus, tone: "error" },
  changed: { icon: Pencil, tone: "warning" },
  moved: { icon: ArrowDownUp, tone: "info" },
};

interface SomeProps<Item> {
  all: readonly Item[];
  /** How many more there are that the server has not sent. */
  unlisted: number;
  children(item: Item): ReactNode;
}

/** The items of a list, a page at a time. */
export function Some<Item>({ all, unlisted, children }: SomeProps<Item>): ReactNode {
  const [shown, setShown] = useState(PAGE);
  const rest = all.length - shown;
  return (
    <>
      {all.slice(0, shown).map((item) => children(item))}
      {rest > 0 && (
        <li>
          <Button look="quiet" onClick={() => setShown(shown * 3)}>
            Show more of the other {(rest + unlisted).toLocaleString("en")}
          </Button>
        </li>
      )}
      {rest <= 0 && unlisted > 0 && <li className="source-note">{notListed(unlisted)}</li>}
    </>
  );
}

function notListed(count: number): string {
  return `${count.toLocaleString("en")} more are not listed.`;
}

export function DifferenceView({
  path,
  difference,
}: {
  path: string;
  difference: Difference;
}): ReactNode {
  if (difference.form === "bytes") {
    const sizes = [difference.before, difference.after].filter((it) => it !== null);
    return <p className="source-note">{sizes.map(sizeOf).join(" → ")}</p>;
  }
  if (difference.form === "lines") {
    const { hunks, more, problem } = difference;
    if (hunks.length === 0) return <p className="source-note">No line differs.</p>;
    const enlarge = () =>
      showDialog((close) => (
        <Dialog title={path} width={960} onClose={() => close()}>
          <Lines
            hunks={hunks}
            more={more}
            onOpen={(line) => {
              close();
              void openFile(path, { line });
            }}
          />
        </Dialog>
      ));
    return (
      <>
        {problem && <ProblemList problems={[problem]} />}
        <Lines hunks={hunks} more={more} onOpen={(line) => openFile(path, { line })} />
        <Button look="quiet" icon={Maximize2} onClick={enlarge}>
          Show larger
        </Button>
      </>
    );
  }
  const { own, entities, more } = difference;
  if (own.length + entities.length === 0) {
    return <p className="source-note">No entity or field differs.</p>;
  }
  return (
    <ul className="source-entities">
      {own.length > 0 && (
        <li>
          <p className="ui-soft">The file itself</p>
          <Fields fields={own} />
        </li>
      )}
      <Some all={entities} unlisted={more}>
        {(entity) => <EntityRow key={entity.id} path={path} entity={entity} />}
      </Some>
    </ul>
  );
}

function EntityRow({ path, entity }: { path: string; entity: EntityDifference }): ReactNode {
  const { id, name, change, fields } = entity;
  const { icon: Icon, tone } = CHANGES[change];
  const select = async () => {
    await stage.open(path);
    // A game keeps the stage, and its level may have an entity of the same id.
    if (stage.state.getState().shown !== path) return;
    selection.set([id]);
    showPanel("viewport", { focus: false });
  };
  // The fields of a new or a removed entity are all news, and so only its parts are named.
  const parts = fields.flatMap(({ child, component, field, before, after }) => {
    if (field === "prefab")
      return String(after ?? before)
        .split("/")
        .slice(-1);
    return component && !child ? [component] : [];
  });
  return (
    <li>
      <button
        type="button"
        aria-label={`${name || id}, ${change}`}
        data-tone={tone}
        data-tip={`${id}: ${change === "moved" ? "moved in the file" : change}`}
        disabled={change === "removed"}
        onClick={() => select().catch(report)}
      >
        <Icon />
        <span className="ui-ellipsis">
          {name || id} {change !== "changed" && <small>{parts.join(", ")}</small>}
        </span>
      </button>
      {change === "changed" && <Fields fields={fields} />}
    </li>
  );
}

function Fields({ fields }: { fields: readonly FieldDifference[] }): ReactNode {
  return (
    <dl className="source-fields">
      {fields.map(({ child, component, field, before, after }) => {
        const name = [component, field].filter(Boolean).join(".");
        const label = child ? `${child}: ${name}` : name;
        const absent = component && field ? "default" : "none";
        return (
          <div key={label}>
            <dt>{label}</dt>
            <dd>
              <del>{before === undefined ? <i>{absent}</i> : written(before)}</del> →{" "}
              <ins>{after === undefined ? <i>{absent}</i> : written(after)}</ins>
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

/** On one line, as a level has it. */
function written(value: Json): string {
  const text = JSON.stringify(value, null, 1)
    .replace(/(\[)\n */g, "$1")
    .replace(/\n *(\])/g, "$1")
    .replace(/\n */g, " ");
  return text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;
}

interface LinesProps {
  hunks: readonly Hunk[];
  more: number;
  onOpen(line: number): void;
}

function Lines({ hunks, more, onOpen }: LinesProps): ReactNode {
  return (
    <div className="source-lines">
      <div>
        {hunks.map(({ line, lines }) => (
          <div key={line}>
            <button type="button" onClick={() => onOpen(line)}>
              Line {line}
            </button>
            {lines.map((text, at) => {
              const key = `${at}`;
              return (
                <pre key={key} data-sign={text[0]}>
                  {text}
                </pre>
              );
            })}
          </div>
        ))}
        {more > 0 && <p className="source-note">{notListed(more)}</p>}
      </div>
    </div>
  );
}

function sizeOf(bytes: number): string {
  if (bytes < 1000) return `${bytes} bytes`;
  return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}
