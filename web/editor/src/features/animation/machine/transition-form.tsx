// The form of a transition: what it leaves and reaches, when, and its place in the order.

import { ArrowDown, ArrowUp, ListPlus, Plus, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Fields } from "../../../api/index.js";
import { FieldRows } from "../../../forms/index.js";
import { IconButton, Row, Select, useDraft } from "../../../ui/index.js";
import { fieldsOf } from "../subject.js";
import { type Board, remove, targetsOf, titleOf } from "./board.js";
import { asChoices, PickButton } from "./controls.js";

export function TransitionForm({ board, index }: { board: Board; index: number }): ReactNode {
  const { transitions } = board.machine;
  const transition = transitions[index];
  const { from, to, when, atEnd } = transition;
  const set = (fields: Fields) =>
    board.change(`Change a transition to ${titleOf(to)}`, {
      op: "setTransition",
      transition: index,
      fields,
    });
  const move = async (place: number) => {
    const moved = await board.change("Reorder the transitions", {
      op: "reorder",
      transition: index,
      to: place,
    });
    if (moved) board.choose({ transition: place, from: from[0] ?? null });
  };
  // A transition waits for the end only until it has something else to wait for.
  const setCondition = (text: string) =>
    set({ when: text, atEnd: atEnd && (when !== "" || text === "") });
  const draft = useDraft((text) => setCondition(text.replace(/\s+/g, " ").trim()));
  const targets = targetsOf(board);
  const tests = board.review.fields.map(([label, id]) => ({ id, label }));
  return (
    <div className="animation-form">
      <h4>
        <span data-tip="The first that applies is taken">
          Transition {index + 1} of {transitions.length}
        </span>
        <IconButton
          icon={ArrowUp}
          label="Try it earlier"
          disabled={index === 0}
          onClick={() => move(index - 1)}
        />
        <IconButton
          icon={ArrowDown}
          label="Try it later"
          disabled={index === transitions.length - 1}
          onClick={() => move(index + 1)}
        />
        <IconButton
          icon={Trash2}
          label="Delete the transition"
          onClick={() => remove(board, { transition: index, from: null })}
        />
      </h4>
      <Row label="From">
        <div className="animation-chips">
          {from.length === 0 && <span>{titleOf(null)}</span>}
          {[...new Set(from)].map((name) => (
            <button
              key={name}
              type="button"
              aria-label={`Not from ${titleOf(name)}`}
              data-tip={from.length === 1 ? "Then it leaves any state" : undefined}
              onClick={() => set({ from: from.filter((it) => it !== name) })}
            >
              <span className="ui-ellipsis">{titleOf(name)}</span>
              <X />
            </button>
          ))}
        </div>
        <PickButton
          icon={Plus}
          label="Also from"
          choices={asChoices(targets.filter((name) => !from.includes(name)))}
          onPick={(name) => set({ from: [...from, name] })}
        />
      </Row>
      <Row label="To">
        <Select
          label="To"
          value={to}
          options={targets.map((value) => ({ value, label: titleOf(value) }))}
          onChange={(to) => set({ to })}
        />
      </Row>
      <FieldRows
        key={index}
        fields={fieldsOf("transitions", ["atEnd", "fade"])}
        values={transition}
        onCommit={(field, value) => set({ [field]: value })}
      />
      <h4>
        Condition
        <PickButton
          icon={ListPlus}
          label="Add a test of a field"
          choices={tests}
          onPick={(test) => setCondition(when ? `${when} && ${test}` : test)}
        />
      </h4>
      <textarea
        className="ui-field animation-condition"
        aria-label="Condition"
        placeholder="Always"
        spellCheck={false}
        value={draft.text ?? when.replace(/\s*(&&|\|\|)\s*/g, "\n$1 ")}
        onChange={(event) => draft.set(event.target.value)}
        onBlur={() => draft.finish(true)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || !["Enter", "Escape"].includes(event.key)) return;
          event.preventDefault();
          draft.finish(event.key === "Enter");
        }}
      />
      <p>
        Tests of fields, such as <code>Health.current &lt;= 0</code>, joined by <code>&&</code> and{" "}
        <code>||</code>. A script steers it by writing a field of its own.
      </p>
    </div>
  );
}
