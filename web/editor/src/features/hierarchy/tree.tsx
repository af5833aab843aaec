// The tree. Only the rows in sight are asked for and drawn.

import { useVirtualizer } from "@tanstack/react-virtual";
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef } from "react";
import { useStore } from "zustand";
import { selection, stage } from "../../api/index.js";
import { ContextMenu, hasMod } from "../../ui/index.js";
import { rename } from "./commands.js";
import { useDrops } from "./drops.js";
import { pressKey } from "./keys.js";
import { menuItems } from "./menu.js";
import { Line, ROW_HEIGHT, rowAt, rowId } from "./row.js";
import { choose, fold, point, view } from "./view.js";

/** `children` is shown while there are no rows. */
export function Tree({ children }: { children: ReactNode }): ReactNode {
  useStore(stage.state, (state) => state.revision);
  const { cursor, visits, renaming, filter } = useStore(view);
  const ids = useStore(selection.ids);
  const selected = useMemo(() => new Set(ids), [ids]);
  const element = useRef<HTMLDivElement>(null);
  const count = stage.tree.counts().rows;
  const list = useVirtualizer({
    count,
    getScrollElement: () => element.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const { target, handlers } = useDrops();

  useEffect(() => {
    const at = cursor === undefined ? undefined : stage.tree.position(cursor);
    const { startIndex = 0, endIndex = 0 } = list.range ?? {};
    // Scrolling lays the whole page out, so it is done only if it is needed.
    if (at === undefined) {
      if (filter && list.scrollOffset) list.scrollToOffset(0);
    } else if (at >= endIndex || (at <= startIndex && list.scrollOffset)) {
      list.scrollToIndex(at);
    }
  }, [visits, filter]);

  const inSight = list.getVirtualItems();
  const first = inSight[0]?.index ?? 0;
  const rows = stage.tree.rows(first, first + inSight.length);
  const cursorAt = rows.findIndex(({ id }) => id === cursor);

  const click = (event: MouseEvent) => {
    const row = rowAt(event.target);
    if (isIn(event, "input")) return;
    if (row && isIn(event, ".hierarchy-fold")) fold(row.id, !row.isOpen, event.altKey);
    else if (row) choose(row.id, { range: event.shiftKey, add: hasMod(event) });
    else if (!event.shiftKey && !hasMod(event)) selection.set([]);
  };
  const aim = (event: MouseEvent) => {
    const row = rowAt(event.target);
    if (row && selected.has(row.id)) point(row.id);
    else if (row) choose(row.id);
    // The menu key aims at the tree itself, and means what is selected.
    else if (event.button === 2) selection.set([]);
  };

  return (
    <ContextMenu items={menuItems}>
      <div
        ref={element}
        className="ui-scroll hierarchy-tree"
        role="tree"
        aria-label="Entities"
        aria-multiselectable
        aria-activedescendant={cursorAt < 0 ? undefined : rowId(first + cursorAt)}
        tabIndex={0}
        data-main
        data-drop={target && target.id === undefined ? "" : undefined}
        onClick={click}
        onDoubleClick={(event) => {
          const isPlain = !hasMod(event) && !event.shiftKey;
          if (isPlain && !isIn(event, "input, .hierarchy-fold")) rename(rowAt(event.target)?.id);
        }}
        onContextMenu={aim}
        onKeyDown={(event) => {
          const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 1;
          if (event.target === event.currentTarget && pressKey(event, page)) event.preventDefault();
        }}
        {...handlers}
      >
        {count === 0 && children}
        <div style={{ height: count === 0 ? 0 : (count + 1) * ROW_HEIGHT }}>
          {rows.map((row, at) => (
            <Line
              key={row.id}
              {...row}
              index={first + at}
              isSelected={selected.has(row.id)}
              isCursor={at === cursorAt}
              isRenaming={row.id === renaming}
              filter={filter.toLowerCase()}
              drop={target?.id === row.id ? target.zone : undefined}
            />
          ))}
        </div>
      </div>
    </ContextMenu>
  );
}

function isIn({ target }: MouseEvent, selector: string): boolean {
  return target instanceof Element && target.closest(selector) !== null;
}
