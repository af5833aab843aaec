// One of a set of names. Easing curves are shown as the engine computes them.

import { type ReactNode, useState } from "react";
import { stage } from "../api/index.js";
import { Popover, Select } from "../ui/index.js";
import { type ControlProps, useMixed, words } from "./values.js";

const SAMPLES = 64;
const paths = new Map<string, string>();

/** The line of an easing curve in a unit square, or nothing if the engine has no such curve. */
function pathOf(name: string): string {
  const engine = stage.game?.engine;
  if (engine && !paths.has(name)) {
    const points = Array.from(engine.easeSamples(name, SAMPLES), (value, at) => {
      return `${at === 0 ? "M" : "L"}${(at / (SAMPLES - 1)).toFixed(3)} ${(1 - value).toFixed(3)}`;
    });
    paths.set(name, points.join(""));
  }
  return paths.get(name) ?? "";
}

function EasePicture({ name }: { name: string }): ReactNode {
  return (
    <svg viewBox="-0.1 -0.42 1.2 1.84" preserveAspectRatio="none" aria-hidden="true">
      <path d={pathOf(name)} />
    </svg>
  );
}

export function EnumControl(props: ControlProps<string> & { options: string[] }): ReactNode {
  const { options, label, place, value, disabled, edit } = props;
  const chosen = useMixed()(place) ? undefined : value;
  const [isOpen, setOpen] = useState(false);
  const pick = (name: string) => {
    setOpen(false);
    if (name !== chosen) edit.commit(name);
  };
  return (
    <>
      <Select
        label={label}
        value={chosen}
        options={options.map((name) => ({ value: name, label: words(name) }))}
        disabled={disabled}
        onChange={edit.commit}
      />
      {options.every(pathOf) && (
        <Popover
          label={`${label} curves`}
          className="form-eases"
          align="end"
          open={isOpen}
          onOpenChange={setOpen}
          trigger={
            <button
              type="button"
              className="ui-field form-ease"
              aria-label={`${label} curve`}
              data-tip="Choose by the picture"
              disabled={disabled}
            >
              <EasePicture name={chosen ?? ""} />
            </button>
          }
        >
          {options.map((name) => (
            <button
              key={name}
              type="button"
              data-ease={name}
              aria-pressed={name === chosen}
              onClick={() => pick(name)}
            >
              <EasePicture name={name} />
              {words(name)}
            </button>
          ))}
        </Popover>
      )}
    </>
  );
}
