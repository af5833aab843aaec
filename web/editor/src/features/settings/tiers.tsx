// What the project changes in the quality tiers, one tier at a time.

import { type ReactNode, useEffect, useState } from "react";
import { type Field, type Fields, stage } from "../../api/index.js";
import { FieldRows, words } from "../../forms/index.js";
import { Row, Select } from "../../ui/index.js";

export type Overrides = Record<string, Fields | undefined>;

/** Only powers of two will do, so a shadow map's size is chosen from a list. */
const SIZE = "shadowSize";

function asChoice(field: Field): Field {
  if (field.name !== SIZE) return field;
  const { name, doc, readOnly, min = 1, max = 1 } = field;
  const options = Array.from({ length: Math.log2(max / min) + 1 }, (_, at) => `${min << at}`);
  return { name, doc, readOnly, kind: "enum", options, default: `${field.default}` };
}

interface TiersProps {
  overrides: Overrides | undefined;
  /** Takes a merge patch, in which `null` gives a field its usual value. */
  onPatch(patch: Overrides): void;
}

export function Tiers({ overrides, onPatch }: TiersProps): ReactNode {
  const [fields, setFields] = useState<Record<string, Field[]>>();
  const [tier, setTier] = useState("low");
  useEffect(() => {
    // The stage has said why, if it cannot start.
    stage.started
      .then(({ engine }) => setFields(JSON.parse(engine.qualityFields())))
      .catch(() => {});
  }, []);
  if (!fields) return null;
  const values = { ...overrides?.[tier] };
  if (SIZE in values) values[SIZE] = `${values[SIZE]}`;
  const labelOf = (name: string) => `${words(name)}${overrides?.[name] ? " (changed)" : ""}`;
  return (
    <>
      <h3>Quality tiers</h3>
      <p>A player gets the tier that suits the device. The viewport's Quality menu shows each.</p>
      <Row label="Tier">
        <Select
          label="Tier"
          value={tier}
          options={Object.keys(fields).map((value) => ({ value, label: labelOf(value) }))}
          onChange={setTier}
        />
      </Row>
      <div>
        <FieldRows
          key={tier}
          fields={fields[tier].map(asChoice)}
          values={values}
          onCommit={(name, value) =>
            onPatch({ [tier]: { [name]: name === SIZE ? Number(value) : value } })
          }
          onReset={(name) => onPatch({ [tier]: { [name]: null } })}
        />
      </div>
    </>
  );
}
