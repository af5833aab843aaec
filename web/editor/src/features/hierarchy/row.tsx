// One row of the tree. The tree hears its clicks.

import {
  Bone,
  Box,
  Boxes,
  ChevronRight,
  CircleDashed,
  CloudSun,
  Flashlight,
  Folder,
  Image,
  Lightbulb,
  Link2,
  type LucideIcon,
  Package,
  PersonStanding,
  Shapes,
  SquareDashed,
  Sun,
  Type,
  Video,
} from "lucide-react";
import { type CSSProperties, memo, type ReactNode, useEffect, useRef } from "react";
import { draggable, type Row, selection, stage } from "../../api/index.js";
import { TextField } from "../../ui/index.js";
import { titled, view } from "./view.js";

export const ROW_HEIGHT = 24;

/** By `Row.kind`. */
const ICONS: Record<string, LucideIcon | undefined> = {
  camera: Video,
  sun: Sun,
  light: Lightbulb,
  spot: Flashlight,
  environment: CloudSun,
  character: PersonStanding,
  animated: Bone,
  model: Box,
  shape: Shapes,
  sprite: Image,
  text: Type,
  joint: Link2,
  collider: SquareDashed,
  group: Folder,
};

/** Where something would land on a row. */
export type Zone = "before" | "into" | "after";

export const rowId = (index: number): string => `hierarchy-row-${index}`;

/** The row that an event happened on. */
export function rowAt(target: EventTarget): Row | undefined {
  const line = target instanceof Element ? target.closest<HTMLElement>("[role=treeitem]") : null;
  const at = stage.tree.position(line?.dataset.id ?? "");
  return at === undefined ? undefined : stage.tree.rows(at, at + 1)[0];
}

interface LineProps extends Row {
  index: number;
  isSelected: boolean;
  isCursor: boolean;
  isRenaming: boolean;
  /** In lower case. */
  filter: string;
  drop: Zone | undefined;
}

export const Line = memo(function Line(props: LineProps): ReactNode {
  const { id, name, depth, kind, origin, children, isOpen, index, isRenaming } = props;
  // What is made of a prefab's parts is one thing, whatever holds them together.
  const isWhole = origin !== "file" && children > 0 && (kind === "group" || kind === "collider");
  const Icon = isWhole ? Boxes : (ICONS[kind] ?? CircleDashed);
  const dragging = draggable(() => ({
    type: "entities",
    ids: selection.get().includes(id) ? selection.get() : [id],
  }));
  const isInId = (word: string) =>
    id.toLowerCase().includes(word) && !name.toLowerCase().includes(word);
  const aside = props.filter.split(/\s+/).some(isInId) ? id : copyNumber(id, name);
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree has the focus, and names its active row.
    <div
      id={rowId(index)}
      className="hierarchy-row"
      role="treeitem"
      aria-label={name || id}
      aria-level={depth + 1}
      aria-expanded={children > 0 ? isOpen : undefined}
      aria-selected={props.isSelected}
      data-id={id}
      data-origin={origin}
      data-dim={!props.isMatch || undefined}
      data-cursor={props.isCursor || undefined}
      data-drop={props.drop}
      style={{ top: index * ROW_HEIGHT, "--depth": depth } as CSSProperties}
      {...(isRenaming ? {} : dragging)}
    >
      {children > 0 ? <ChevronRight className="hierarchy-fold" /> : <i />}
      <Icon />
      {isRenaming ? (
        <Name id={id} name={name} />
      ) : (
        <span className="ui-ellipsis hierarchy-fill">
          {name || id} {name && aside && !name.endsWith(aside) && <small>{aside}</small>}
        </span>
      )}
      {children > 0 && !isOpen && origin !== "instance" && <small>{children}</small>}
      {origin === "instance" && <Package className="hierarchy-mark" data-tip="Prefab instance" />}
    </div>
  );
});

/** Copies share a name, and differ in the number of their id. One that is renamed needs none. */
function copyNumber(id: string, name: string): string | undefined {
  const [, stem = "", number] = /^(.*)-(\d+)(?:_\w{4})?$/.exec(id) ?? [];
  const letters = (text: string) => text.toLowerCase().replace(/\P{L}/gu, "");
  return letters(name).startsWith(letters(stem)) ? number : undefined;
}

function Name({ id, name }: { id: string; name: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
    // It may be scrolled out of sight, or its entity may go.
    return () => view.setState(({ renaming }) => (renaming === id ? { renaming: undefined } : {}));
  }, [id]);
  return (
    <TextField
      ref={field}
      label="Name"
      value={name}
      placeholder={id}
      onCommit={(text) =>
        stage.edit(titled("Rename", [id]), [{ op: "rename", entity: id, name: text.trim() }])
      }
      onDone={() => {
        const input = field.current;
        view.setState({ renaming: undefined });
        if (input === document.activeElement) input?.closest<HTMLElement>("[role=tree]")?.focus();
      }}
      onKeyDown={(event) => event.key === "Escape" && event.preventDefault()}
    />
  );
}
