// The items of a list or a map, a page at a time, so that a long one costs no more than a short one.

import { ChevronLeft, ChevronRight, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Field, FieldKind } from "../api/index.js";
import { IconButton, NumberField } from "../ui/index.js";
import type { FieldProps } from "./field.js";
import { Line } from "./line.js";
import { clamp, isPlain } from "./values.js";

const PAGE = 20;
/** With more items than this, or with items that fold themselves, it starts folded. */
const MAX_UNFOLDED = 6;

const ELEMENTS: Record<string, [min: number, max: number] | undefined> = {
  Int8: [-128, 127],
  Uint8: [0, 255],
  Int16: [-32768, 32767],
  Uint16: [0, 65535],
};

/** The field that each item is, with the range and the unit of the whole. */
export function itemOf(field: Field): Field {
  const { name, doc, min, max, unit, readOnly } = field;
  const shared = { name, doc, min, max, unit, readOnly, default: null };
  if (field.kind !== "array") {
    const { item } = field as { item: FieldKind };
    // A vector's unit would follow the number of the item, and seem to be that number's.
    return { ...shared, ...item, unit: item.kind.startsWith("vec") ? undefined : unit };
  }
  const [least, most] = ELEMENTS[field.element] ?? [];
  return {
    ...shared,
    kind: field.element === "Float32" ? "f32" : "i32",
    min: min === undefined ? least : clamp(min, least, most),
    max: max === undefined ? most : clamp(max, least, most),
  };
}

interface PagesProps extends FieldProps {
  count: number;
  /** Adds an item, and gives its place. Without it, the length is fixed. */
  add?(): number;
  render(index: number, turnTo: (index: number) => void): ReactNode;
}

export function Pages({
  field,
  heading,
  label,
  disabled,
  count,
  add,
  render,
}: PagesProps): ReactNode {
  const [choice, setOpen] = useState<boolean>();
  const wantsOpen = choice ?? (count <= MAX_UNFOLDED && isPlain(itemOf(field)));
  const [wanted, setPage] = useState(0);
  const pages = Math.ceil(count / PAGE);
  const [page, isOpen] = [clamp(wanted, 0, pages - 1), wantsOpen && count > 0];
  const turnTo = (index: number) => setPage(Math.floor(index / PAGE));
  const fold = { label, isOpen, toggle: () => setOpen(!wantsOpen) };
  return (
    <>
      <Line heading={heading} unit={field.unit} fold={count > 0 ? fold : undefined}>
        <span className="form-summary">
          {count === 0 ? "Empty" : count === 1 ? "1 item" : `${count.toLocaleString("en")} items`}
        </span>
        {add && !disabled && (
          <IconButton
            icon={Plus}
            label={`Add to ${label}`}
            onClick={() => {
              setOpen(true);
              turnTo(add());
            }}
          />
        )}
      </Line>
      {isOpen && (
        <div className="form-nest">
          {Array.from({ length: Math.min(PAGE, count - page * PAGE) }, (_, at) =>
            render(page * PAGE + at, turnTo),
          )}
          {pages > 1 && (
            <div className="form-pages">
              <IconButton
                icon={ChevronLeft}
                label="Previous page"
                disabled={page === 0}
                onClick={() => setPage(page - 1)}
              />
              <NumberField
                label={`${label} page`}
                integer
                min={1}
                max={pages}
                unit={`of ${pages.toLocaleString("en")}`}
                value={page + 1}
                onCommit={(next) => setPage(next - 1)}
              />
              <IconButton
                icon={ChevronRight}
                label="Next page"
                disabled={page === pages - 1}
                onClick={() => setPage(page + 1)}
              />
            </div>
          )}
        </div>
      )}
    </>
  );
}
