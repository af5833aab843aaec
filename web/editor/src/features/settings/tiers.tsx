// What the project changes in the quality tiers, one tier at a time.

import { type ReactNode, useEffect, useState } from "react";
import { type Field, type Fields, stage } from "../../api/index.js";
import { FieldRows, words } from "../../forms/index.js";
import { Row, Select } from "../../ui/index.js";

export type Overrides = Record<string, Fields | undefined>;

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
          fields={fields[tier]}
          values={overrides?.[tier] ?? {}}
          onCommit={(name, value) => onPatch({ [tier]: { [name]: value } })}
          onReset={(name) => onPatch({ [tier]: { [name]: null } })}
        />
      </div>
    </>
  );
}
