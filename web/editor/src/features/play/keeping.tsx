// The dialog that offers what was done by hand during Play to the level.

import { ArrowRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Json, type LiveChange, notify, play, stage } from "../../api/index.js";
import { Button, Checkbox, Dialog, showDialog } from "../../ui/index.js";

/** More entities than this are counted, and go with the tick box of all. */
const MOST_LISTED = 200;
const LONGEST_VALUE = 200;

export function offerChanges(changes: readonly LiveChange[]): Promise<unknown> {
  return showDialog((close) => <Keeping changes={changes} close={close} />);
}

function Keeping(props: { changes: readonly LiveChange[]; close(): void }): ReactNode {
  const { changes, close } = props;
  const possible = changes.filter((it) => !it.obstacle);
  const [chosen, setChosen] = useState(() => new Set(possible.filter((it) => !it.isContested)));
  const [isSaving, setSaving] = useState(false);
  const entities = [...Map.groupBy(changes, (it) => it.entity).values()];

  const box = (label: string, some: readonly LiveChange[], children: ReactNode) => {
    const own = some.filter((it) => !it.obstacle);
    const count = own.filter((it) => chosen.has(it)).length;
    const choose = (isOn: boolean) => {
      const next = new Set(chosen);
      for (const change of own) next[isOn ? "add" : "delete"](change);
      setChosen(next);
    };
    const checked = count === 0 ? false : count === own.length ? true : undefined;
    return (
      <Checkbox label={label} checked={checked} disabled={own.length === 0} onChange={choose}>
        {children}
      </Checkbox>
    );
  };
  const keep = async () => {
    if (chosen.size === 0 || isSaving) return;
    // If its file is deleted, the next tab comes on, whose entities may have the same ids.
    const { played } = play.state.getState();
    if (stage.state.getState().shown !== played) {
      close();
      return notify("warning", "No changes were kept", `${played} has been moved or deleted.`);
    }
    setSaving(true);
    const edits = changes.filter((it) => chosen.has(it)).flatMap((it) => it.commands);
    const isKept = await stage.edit(`Keep ${counted(chosen.size)} from Play`, edits);
    setSaving(false);
    if (isKept) close();
  };
  const leave = () => {
    close();
    const detail = 'Until you play again, "Keep changes" in the Play menu has them.';
    if (possible.length > 0) notify("info", "No changes were kept", detail);
  };

  return (
    <Dialog
      title="Keep the changes that you made during Play?"
      width={640}
      onClose={leave}
      onSubmit={keep}
      footer={
        <>
          <Button onClick={leave}>Discard all</Button>
          <Button type="submit" look="primary" disabled={chosen.size === 0}>
            Keep {counted(chosen.size)}
          </Button>
        </>
      }
    >
      <div className="play-keep">
        <header>
          {box("All changes", changes, "All changes")}
          <span className="ui-soft">They go into the level as one step, which you can undo.</span>
        </header>
        <ul>
          {entities.slice(0, MOST_LISTED).map((own) => (
            <li key={own[0].entity}>
              {box(own[0].name, own, <strong className="ui-ellipsis">{own[0].name}</strong>)}
              {own.map((change, at) => {
                const { name, what } = change;
                const key = `${at}`;
                return (
                  <div key={key} className="play-change">
                    {box(`${name}: ${what}`, [change], <span className="ui-ellipsis">{what}</span>)}
                    <Values change={change} />
                  </div>
                );
              })}
            </li>
          ))}
          {entities.length > MOST_LISTED && (
            <li className="ui-soft">And {entities.length - MOST_LISTED} more entities.</li>
          )}
        </ul>
      </div>
    </Dialog>
  );
}

function Values({ change }: { change: LiveChange }): ReactNode {
  const { values, obstacle, isContested } = change;
  const warning = obstacle ?? (isContested && "The file has changed this since Play began.");
  return (
    <div>
      {values && (
        <p>
          <code className="ui-soft">{shown(values[0])}</code>
          <ArrowRight aria-label="becomes" />
          <code>{shown(values[1])}</code>
        </p>
      )}
      {warning && <small>{warning}</small>}
    </div>
  );
}

function shown(value: Json): string {
  const text =
    typeof value === "number"
      ? `${Number(value.toFixed(4)) || value.toPrecision(value ? 2 : 1)}`
      : Array.isArray(value)
        ? `[${value.slice(0, LONGEST_VALUE).map(shown).join(", ")}]`
        : value === null
          ? "none"
          : JSON.stringify(value);
  return text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)}…` : text;
}

function counted(changes: number): string {
  return changes === 1 ? "1 change" : `${changes} changes`;
}
