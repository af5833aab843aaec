// Choosing an entity of the stage.

import { Crosshair, Diamond } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { selection, stage } from "../api/index.js";
import { Link } from "./link.js";

export interface EntityPickerProps {
  label: string;
  /** An id. It is `null` for none, and `undefined` for several that differ. */
  value: string | null | undefined;
  disabled?: boolean;
  onChange(id: string | null): void;
}

/** One more than a picker shows, so that it can say that there are others. */
const MAX_FOUND = 101;

export function EntityPicker({ value, onChange, ...props }: EntityPickerProps): ReactNode {
  const name = useStore(stage.state, () => {
    const entity = value ? stage.entity(value) : undefined;
    return entity && (entity.name || entity.id);
  });
  const search = (text: string) =>
    stage.search(text.trim(), MAX_FOUND).map(({ id, name }) => {
      return { id, label: name || id, detail: name && id, icon: Diamond };
    });
  return (
    <Link
      {...props}
      value={value === null ? "" : value}
      target={name === undefined ? undefined : { name, icon: Diamond, tip: value ?? undefined }}
      follow={{
        label: `Select ${name}`,
        icon: Crosshair,
        run: () => selection.set(value ? [value] : []),
      }}
      prompt="Search entities"
      search={search}
      accept={(what) => (what.type === "entities" ? what.ids.at(-1) : undefined)}
      onChange={(id) => onChange(id || null)}
    />
  );
}
