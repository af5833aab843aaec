// The dialog for one binding: a control, perhaps scaled, or a control for each direction.

import { Keyboard, X } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import {
  Button,
  Checkbox,
  Dialog,
  IconButton,
  NumberField,
  Row,
  Segmented,
  Select,
  showDialog,
} from "../../ui/index.js";
import { type Binding, DIRECTIONS, type Directions, nameOf, type Scaled } from "./map.js";

interface Asked {
  action: string;
  controls: readonly string[];
  /** None for a new one. */
  binding?: Binding;
}

export function askBinding(asked: Asked): Promise<Binding | undefined> {
  return showDialog<Binding>((close) => <Form {...asked} close={close} />);
}

const SORTS = [
  { value: "control", label: "One control" },
  { value: "directions", label: "Directions" },
] as const;

function Form(props: Asked & { close(binding?: Binding): void }): ReactNode {
  const { action, controls, binding = "", close } = props;
  const given = typeof binding === "string" ? { control: binding } : binding;
  const [sort, setSort] = useState<"control" | "directions">(
    "control" in given ? "control" : "directions",
  );
  const [one, setOne] = useState<Scaled>("control" in given ? given : { control: "" });
  const [ways, setWays] = useState<Directions>("control" in given ? {} : given);
  /** The direction, or "control", that the next key goes to. */
  const [heard, setHeard] = useState(binding === "" ? "control" : undefined);

  const choose = (slot: string, control: string) => {
    setHeard(undefined);
    if (slot === "control") setOne({ ...one, control });
    else setWays({ ...ways, [slot]: control || undefined });
  };
  useEffect(() => {
    if (!heard) return;
    const hear = (event: KeyboardEvent) => {
      // Tab and Escape end the waiting, and can be chosen from the list.
      if (event.code === "Tab") return setHeard(undefined);
      event.preventDefault();
      event.stopPropagation();
      if (event.code === "Escape") return setHeard(undefined);
      if (controls.includes(event.code)) choose(heard, event.code);
    };
    window.addEventListener("keydown", hear, true);
    return () => window.removeEventListener("keydown", hear, true);
  });

  const options = [
    { value: "", label: "None" },
    ...controls.map((value) => ({ value, label: nameOf(value) })),
  ];
  const slot = (name: string, label: string, control = "") => (
    <Row key={name} label={label}>
      {heard === name ? (
        <output className="ui-field input-listening">Press a key…</output>
      ) : (
        <Select
          label={label}
          value={control}
          options={options}
          onChange={(it) => choose(name, it)}
        />
      )}
      <IconButton
        icon={heard === name ? X : Keyboard}
        label={heard === name ? "Choose from a list" : `Press a key for ${label.toLowerCase()}`}
        onClick={() => setHeard(heard === name ? undefined : name)}
      />
    </Row>
  );

  const isWhole = sort === "control" ? one.control !== "" : Object.values(ways).some(Boolean);
  const result = sort === "directions" ? ways : one.scale === undefined ? one.control : one;
  return (
    <Dialog
      title={`Bind ${action}`}
      onClose={() => close()}
      onSubmit={() => close(result)}
      footer={
        <>
          <Button onClick={() => close()}>Cancel</Button>
          <Button type="submit" look="primary" disabled={!isWhole}>
            Bind
          </Button>
        </>
      }
    >
      <div className="input-form">
        <Segmented
          label="Sort of binding"
          value={sort}
          options={SORTS}
          onChange={(next) => {
            setSort(next);
            setHeard(undefined);
          }}
        />
        {sort === "control" && slot("control", "Control", one.control)}
        {sort === "control" && (
          <Scale value={one.scale} set={(scale) => setOne({ ...one, scale })} />
        )}
        {sort === "directions" &&
          DIRECTIONS.map((way) => slot(way, way[0].toUpperCase() + way.slice(1), ways[way]))}
      </div>
    </Dialog>
  );
}

function Scale(props: { value: Scaled["scale"]; set(scale: Scaled["scale"]): void }): ReactNode {
  const { value, set } = props;
  const [x, y] = typeof value === "number" ? [value, value] : (value ?? [1, 1]);
  const both = (across: number, up: number) => set(across === up ? across : [across, up]);
  const disabled = value === undefined;
  return (
    <Row label="Scale" tip="Multiplies the control's two axes. A negative number inverts one.">
      <Checkbox label="Scale" checked={!disabled} onChange={(on) => set(on ? 1 : undefined)} />
      <NumberField
        label="Scale X"
        axis="x"
        value={x}
        disabled={disabled}
        onCommit={(it) => both(it, y)}
      />
      <NumberField
        label="Scale Y"
        axis="y"
        value={y}
        disabled={disabled}
        onCommit={(it) => both(x, it)}
      />
    </Row>
  );
}
