// Chooses the control for a field by its kind. No component has a form of its own.

import { type ReactNode, useState } from "react";
import type { Field, Fields } from "../api/index.js";
import { Button, Checkbox } from "../ui/index.js";
import { AssetPicker, sortOf } from "./assets.js";
import { EnumControl } from "./choices.js";
import { ColorPicker } from "./color.js";
import { ListControl, MapControl } from "./containers.js";
import { CurveControl, curveParts, MAX_KEYS } from "./curve.js";
import { EntityPicker } from "./entities.js";
import { type Heading, Line } from "./line.js";
import { NumberControl, RotationControl, VectorControl } from "./numbers.js";
import { TextArea } from "./text.js";
import { type ControlProps, isPlain, labelOf, useMixed, within } from "./values.js";

export interface FieldProps extends ControlProps {
  heading: Heading;
  /** Whether a record starts folded. */
  folded?: boolean;
}

export function headingOf(field: Field): Heading {
  return { title: labelOf(field), tip: field.doc.replaceAll("`", "") || undefined };
}

export function FieldControl(props: FieldProps): ReactNode {
  const { field, heading, value, place, disabled, edit } = props;
  const isMixed = useMixed()(place);
  if (field.kind === "record") return <RecordControl {...props} fields={field.fields} />;
  if (isPlain(field)) {
    const unit =
      field.kind === "quat" ? "°" : field.kind.startsWith("vec") ? field.unit : undefined;
    return (
      <Line heading={heading} unit={unit}>
        <PlainControl {...props} />
      </Line>
    );
  }
  if (isMixed) {
    return (
      <Line heading={heading}>
        <span className="form-summary">Mixed</span>
        <Button
          data-tip="Give them all the value of the one that was selected last"
          disabled={disabled}
          onClick={() => edit.commit(value)}
        >
          Make alike
        </Button>
      </Line>
    );
  }
  if (field.kind === "map") return <MapControl {...props} />;
  const [parts, keys] = [curveParts(field), value as never[]];
  if (!parts || keys.length > MAX_KEYS) return <ListControl {...props} />;
  return (
    <>
      <Line heading={heading}>
        <span className="form-summary">{keys.length === 1 ? "1 key" : `${keys.length} keys`}</span>
      </Line>
      <CurveControl {...props} value={keys} parts={parts} />
    </>
  );
}

function PlainControl(props: ControlProps): ReactNode {
  const { field, label, place, disabled, edit } = props;
  // The engine has checked the value against the field.
  const value = props.value as never;
  const common = { label, disabled, value: useMixed()(place) ? undefined : value };
  switch (field.kind) {
    case "f32":
    case "i32":
      return <NumberControl {...props} value={value} />;
    case "vec2":
    case "vec3":
      return <VectorControl {...props} value={value} />;
    case "quat":
      return <RotationControl {...props} value={value} />;
    case "enum":
      return <EnumControl {...props} value={value} options={field.options} />;
    case "bool":
      return <Checkbox {...common} checked={common.value} onChange={edit.commit} />;
    case "color":
      return <ColorPicker {...common} onPreview={edit.preview} onCommit={edit.commit} />;
    case "asset":
      return <AssetPicker {...common} sort={sortOf(field)} onChange={edit.commit} />;
    case "entity":
      return <EntityPicker {...common} onChange={edit.commit} />;
    default:
      return <TextArea {...common} onCommit={edit.commit} />;
  }
}

function RecordControl(props: FieldProps & { fields: readonly Field[] }): ReactNode {
  const { fields, heading, label, place, disabled, edit } = props;
  const members = props.value as Fields;
  const [isOpen, setOpen] = useState(!props.folded);
  // Folded, it is known by its first words, as a state is by its name.
  const texts = fields.filter(({ kind }) => kind === "text").map(({ name }) => members[name]);
  return (
    <>
      <Line heading={heading} fold={{ label, isOpen, toggle: () => setOpen(!isOpen) }}>
        <span className="form-summary">{isOpen ? "" : (texts.find(Boolean) as string)}</span>
      </Line>
      {isOpen && (
        <div className="form-nest">
          {fields.map((field) => (
            <FieldControl
              key={field.name}
              field={field}
              heading={headingOf(field)}
              label={`${label} ${labelOf(field)}`}
              place={`${place}.${field.name}`}
              value={members[field.name]}
              disabled={disabled || field.readOnly}
              edit={within(edit, field.name)}
            />
          ))}
        </div>
      )}
    </>
  );
}
