// The form of the layer itself, which shows while nothing in it is chosen.

import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { FieldRows } from "../../../forms/index.js";
import { IconButton, Row, Select } from "../../../ui/index.js";
import { fieldsOf } from "../subject.js";
import { type Board, targetsOf } from "./board.js";
import { Transitions } from "./controls.js";

export function LayerForm({ board, onDeleted }: { board: Board; onDeleted(): void }): ReactNode {
  const { layer, machine, change } = board;
  const none = { value: "", label: layer > 0 ? "Nothing" : "The first state" };
  const remove = async () => (await change("Delete a layer", { op: "deleteLayer" })) && onDeleted();
  return (
    <div className="animation-form">
      <h4>
        {layer > 0 ? "Layer" : "Base layer"}
        {layer > 0 && <IconButton icon={Trash2} label="Delete the layer" onClick={remove} />}
      </h4>
      <Row label="Start" tip="What plays first">
        <Select
          label="Start"
          value={machine.start}
          options={[none, ...targetsOf(board).filter(Boolean)]}
          onChange={(state) => change("Choose what plays first", { op: "start", state })}
        />
      </Row>
      {layer > 0 && (
        <FieldRows
          fields={fieldsOf("layers", ["name", "bones", "additive", "weight"])}
          values={machine}
          onCommit={(field, value) =>
            change("Change a layer", { op: "setLayer", fields: { [field]: value } })
          }
        />
      )}
      <h4>Transitions</h4>
      <Transitions board={board} fits={() => true} />
      <p>
        {machine.transitions.length > 0 && "The first that applies is taken. "}
        To add one, drag from the dot of a state to another state.
      </p>
    </div>
  );
}
