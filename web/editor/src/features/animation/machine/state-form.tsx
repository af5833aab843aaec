// The form of a state: its clip or blend, what follows it, and the transitions that leave it.

import { ListPlus, Play, Plus, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import type { Fields } from "../../../api/index.js";
import { FieldRows, spelled } from "../../../forms/index.js";
import { IconButton, NumberField, Row, Segmented, Select, TextField } from "../../../ui/index.js";
import { fieldsOf } from "../subject.js";
import type { BlendPoint, End, State } from "../types.js";
import { type Board, connect, remove, rename, targetsOf, titleOf } from "./board.js";
import { asChoices, PickButton, Transitions } from "./controls.js";

const KINDS = [
  { value: "clip", label: "A clip" },
  { value: "blend", label: "A blend" },
] as const;

export function StateForm({ board, name }: { board: Board; name: End }): ReactNode {
  return (
    <div className="animation-form">
      {name ? (
        <Playing board={board} name={name} />
      ) : (
        <>
          <h4>{titleOf(name)}</h4>
          <p>
            {name === null
              ? "A transition from here is tried whatever is playing."
              : "Here the layer plays nothing, and what is below it shows."}
          </p>
        </>
      )}
      <h4>
        Transitions
        <PickButton
          icon={Plus}
          label="Add a transition to"
          choices={asChoices(targetsOf(board))}
          onPick={(to) => connect(board, name, to)}
        />
      </h4>
      <Transitions
        board={board}
        fits={(from) => (name === null ? from.length === 0 : from.includes(name))}
      />
    </div>
  );
}

function Playing({ board, name }: { board: Board; name: string }): ReactNode {
  const { graph, machine, review, layer } = board;
  const node = graph.nodes.find((it) => it.name === name);
  // A clip that is named as a state has a state's defaults, until one of them is changed.
  const state =
    machine.states[node?.state ?? -1] ??
    (spelled({ kind: "record", fields: fieldsOf("states") }, { name }) as State);
  const set = (fields: Fields) =>
    board.change(`Change the state ${name}`, { op: "setState", state: name, fields });
  const clips = review.clips.map((it) => it.name);
  const [clip, isBlend] = [state.clip || name, state.blend.length > 0];
  const setKind = (kind: "clip" | "blend") => {
    if (kind === "clip" && isBlend)
      void set({ clip: state.blend[0].clip, blend: [], x: "", y: "" });
    if (kind === "blend" && !isBlend) void set({ clip: "", blend: [{ clip }] });
  };
  const rows = (...names: string[]) => (
    <FieldRows
      fields={fieldsOf("states", names)}
      values={state}
      onCommit={(field, value) => set({ [field]: value })}
    />
  );
  return (
    <>
      <div className="animation-line">
        <TextField
          label="Name of the state"
          value={name}
          onCommit={(text) => rename(board, name, text)}
        />
        <IconButton
          icon={Play}
          label="Play first"
          pressed={node?.isStart}
          onClick={() => board.change(`Start with ${name}`, { op: "start", state: name })}
        />
        <IconButton
          icon={Trash2}
          label="Delete the state"
          keys="Delete"
          onClick={() => remove(board, { state: name })}
        />
      </div>
      <Row label="Plays">
        <Segmented
          label="Plays"
          value={isBlend ? "blend" : "clip"}
          options={KINDS}
          onChange={setKind}
        />
      </Row>
      {!isBlend && (
        <Row label="Clip">
          <Select label="Clip" value={clip} options={clips} onChange={(clip) => set({ clip })} />
        </Row>
      )}
      {rows("speed", "loop")}
      {!state.loop && (
        <>
          <Row label="Next" tip="What follows when it has finished">
            <Select
              label="Next"
              value={state.next}
              options={[{ value: "", label: "Nothing" }, ...targetsOf(board).filter(Boolean)]}
              onChange={(next) => set({ next })}
            />
          </Row>
          {layer > 0 ? rows("fade", "hold") : rows("fade")}
        </>
      )}
      {isBlend && (
        <Blend board={board} state={state} onSet={set}>
          {rows("smoothing")}
        </Blend>
      )}
    </>
  );
}

function Blend(props: {
  board: Board;
  state: State;
  onSet(fields: Fields): void;
  children: ReactNode;
}): ReactNode {
  const { board, state, onSet, children } = props;
  const { blend } = state;
  const clips = board.review.clips.map(({ name }) => name);
  const fields = asChoices(board.review.fields.map(([path]) => path));
  const setPoint = (at: number, part: Partial<Pick<BlendPoint, "clip" | "x" | "y">>) =>
    onSet({ blend: blend.with(at, { ...blend[at], ...part }) });
  const axes = state.y ? (["x", "y"] as const) : (["x"] as const);
  return (
    <>
      <h4>
        Blend
        <PickButton
          icon={Plus}
          label="Add a clip to the blend"
          choices={asChoices(clips)}
          onPick={(clip) =>
            onSet({ blend: [...blend, { clip, x: Math.max(...blend.map(({ x }) => x)) + 1 }] })
          }
        />
      </h4>
      {(["x", "y"] as const).map((axis) => (
        <div key={axis} className="animation-line">
          <span>{axis.toUpperCase()}</span>
          <TextField
            label={`Field for ${axis}`}
            placeholder={axis === "x" ? "The field that chooses" : "A second one, for a plane"}
            data-tip={state[axis] || undefined}
            value={state[axis]}
            onCommit={(text) => onSet({ [axis]: text.trim() })}
          />
          <PickButton
            icon={ListPlus}
            label={`Choose the field for ${axis}`}
            choices={fields}
            onPick={(path) => onSet({ [axis]: path })}
          />
        </div>
      ))}
      {blend.map((point, at) => (
        <div key={at} className="animation-line">
          <Select
            label={`Clip ${at + 1} of the blend`}
            value={point.clip}
            options={clips}
            onChange={(clip) => setPoint(at, { clip })}
          />
          {axes.map((axis) => (
            <NumberField
              key={axis}
              label={`${axis} of clip ${at + 1}`}
              axis={axis}
              value={point[axis]}
              onCommit={(it) => setPoint(at, { [axis]: it })}
            />
          ))}
          <IconButton
            icon={X}
            label={`Take clip ${at + 1} out of the blend`}
            disabled={blend.length === 1}
            onClick={() => onSet({ blend: blend.toSpliced(at, 1) })}
          />
        </div>
      ))}
      {children}
    </>
  );
}
