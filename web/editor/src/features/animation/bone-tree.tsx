// The skeleton as a tree. It shares what is hovered and picked with the picture.

import { Bone, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { useStore } from "zustand";
import { words } from "../../forms/index.js";
import { Empty, SearchField, Toolbar } from "../../ui/index.js";
import { useListing } from "./listing.js";
import { bones } from "./picture.js";
import type { Joint } from "./types.js";

/** Deeper joints are indented no further, so that fingers keep their names. */
const MAX_INDENT = 11;

export function BoneTree({ joints }: { joints: readonly Joint[] }): ReactNode {
  const { hovered, picked } = useStore(bones);
  const [text, setText] = useState("");
  const [folded, setFolded] = useState<ReadonlySet<number>>(new Set());
  const wanted = text.trim().toLowerCase();
  // What is picked in the picture is never hidden in a fold.
  const abovePicked = new Set<number>();
  for (let at = joints[picked ?? -1]?.parent; at != null; at = joints[at].parent)
    abovePicked.add(at);
  const isOpen = (at: number) => !folded.has(at) || abovePicked.has(at);
  const hidden = new Set<number>();
  const rows = [...joints.keys()].filter((at) => {
    const { name, role, parent } = joints[at];
    if (wanted) return `${name} ${words(role ?? "")}`.toLowerCase().includes(wanted);
    if (parent !== null && (hidden.has(parent) || !isOpen(parent))) hidden.add(at);
    return !hidden.has(at);
  });
  const hasChildren = (at: number) => !wanted && joints[at + 1]?.parent === at;
  const pick = (at: number) => bones.setState({ picked: at }, true);
  const fold = (at: number, isFolded: boolean) => {
    setFolded(new Set(isFolded ? [...folded, at] : [...folded].filter((it) => it !== at)));
    pick(at);
  };
  const { list, idOf } = useListing(rows.length, rows.indexOf(picked ?? -1), (row) =>
    pick(rows[row]),
  );
  const onKeyDown = (event: KeyboardEvent) => {
    if (picked === undefined || !["ArrowLeft", "ArrowRight"].includes(event.key))
      return list.onKeyDown(event);
    event.preventDefault();
    const isLeft = event.key === "ArrowLeft";
    if (hasChildren(picked) && isOpen(picked) === isLeft) fold(picked, isLeft);
    else if (isLeft) pick(joints[picked].parent ?? picked);
    else if (hasChildren(picked)) pick(picked + 1);
  };
  return (
    <aside className="animation-side" data-wide>
      <Toolbar>
        <SearchField label="Find a bone" value={text} onChange={setText} />
      </Toolbar>
      {rows.length === 0 ? (
        <Empty icon={Bone} title={text ? "No bone matches" : "No bones"} />
      ) : (
        <div
          className="animation-list"
          role="tree"
          aria-label="Bones"
          data-main
          {...list}
          onKeyDown={onKeyDown}
          onPointerLeave={() => bones.setState({ hovered: undefined })}
        >
          {rows.map((at, row) => (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the tree has the keys
            <div
              key={at}
              id={idOf(row)}
              role="treeitem"
              aria-label={joints[at].name}
              aria-level={joints[at].depth + 1}
              aria-selected={at === picked}
              aria-expanded={hasChildren(at) ? isOpen(at) : undefined}
              data-hovered={at === hovered || undefined}
              style={{ paddingLeft: 2 + (wanted ? 0 : 8 * Math.min(joints[at].depth, MAX_INDENT)) }}
              onPointerEnter={() => bones.setState({ hovered: at })}
              onClick={({ target }) =>
                hasChildren(at) && target instanceof SVGElement ? fold(at, isOpen(at)) : pick(at)
              }
            >
              <ChevronRight />
              <span className="ui-ellipsis">{joints[at].name || "(no name)"}</span>
              <small className="ui-ellipsis">{words(joints[at].role ?? "")}</small>
            </div>
          ))}
        </div>
      )}
    </aside>
  );
}
