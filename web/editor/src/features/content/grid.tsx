// The tiles. Only the rows that are in view are on the page.

import { useVirtualizer } from "@tanstack/react-virtual";
import {
  type CSSProperties,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { useStore } from "zustand";
import { place, report } from "../../api/index.js";
import { ContextMenu, hasMod, matchesKeys } from "../../ui/index.js";
import { menuOf, open, remove, rename } from "./actions.js";
import { folderOf, type Item, isPlaceable } from "./kinds.js";
import { browsing, enter, TILE_SIZES, view } from "./state.js";
import { folderTarget } from "./target.js";
import { Tile } from "./tile.js";

/** Around the tiles, and what a tile is wider and higher than its picture, in pixels. */
const PADDING = 6;
const TILE_MARGIN = { width: 20, height: 42 };

type Press = Pick<KeyboardEvent, "shiftKey" | "ctrlKey" | "metaKey">;

export interface GridProps {
  folder: string;
  items: readonly Item[];
  /** What is shown when there are none. */
  children: ReactNode;
}

export function Grid({ folder, items, children }: GridProps): ReactNode {
  const side = TILE_SIZES[useStore(view, (it) => it.size)] ?? TILE_SIZES.medium;
  const chosen = useStore(browsing, (it) => it.chosen);
  const scroller = useRef<HTMLDivElement>(null);
  const anchor = useRef(0);
  const [width, setWidth] = useState(0);
  const columns = Math.max(1, Math.floor((width - 2 * PADDING) / (side + TILE_MARGIN.width)));
  const rowHeight = side + TILE_MARGIN.height;
  const rows = useVirtualizer({
    count: width > 0 ? Math.ceil(items.length / columns) : 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    paddingStart: PADDING,
    scrollPaddingStart: PADDING,
    overscan: 0,
  });
  const active = items.findIndex(({ path }) => path === chosen.at(-1));
  const activeRow = Math.floor(active / columns);

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(contentRect.width));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => rows.measure(), [rows, side]);
  useLayoutEffect(() => void scroller.current?.scrollTo(0, 0), [folder]);
  useEffect(() => {
    if (activeRow >= 0 && width > 0) rows.scrollToIndex(activeRow);
  }, [rows, activeRow, width, chosen]);

  const choose = (at: number, press: Press) => {
    const { path } = items[at];
    if (press.shiftKey && active >= 0) {
      const start = chosen.length === 1 ? active : Math.min(anchor.current, items.length - 1);
      const run = items.slice(Math.min(start, at), Math.max(start, at) + 1).map((it) => it.path);
      anchor.current = start;
      return browsing.setState({ chosen: at < start ? run.reverse() : run });
    }
    anchor.current = at;
    const toggled = chosen.includes(path) ? chosen.filter((it) => it !== path) : [...chosen, path];
    browsing.setState({ chosen: hasMod(press) ? toggled : [path] });
  };
  const chosenItems = () => {
    const paths = new Set(browsing.getState().chosen);
    return items.filter(({ path }) => paths.has(path));
  };
  const goUp = () => {
    enter(folderOf(folder));
    browsing.setState({ chosen: [folder] });
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.target !== event.currentTarget) return;
    const item: Item | undefined = items[active];
    const page = columns * Math.max(1, Math.floor(event.currentTarget.clientHeight / rowHeight));
    const steps: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    const actions: Record<string, () => unknown> = {
      Enter: () => item && (isPlaceable(item) ? place(item.path) : open(item)),
      "Mod+Enter": () => item && open(item),
      Backspace: () => folder && goUp(),
      F2: () => item && rename(item),
      Delete: () => item && remove(chosenItems()),
      "Mod+A": () => browsing.setState({ chosen: items.map(({ path }) => path) }),
    };
    const action = Object.entries(actions).find(([keys]) => matchesKeys(keys, event))?.[1];
    if (action) {
      Promise.resolve().then(action).catch(report);
    } else if (event.key in steps && !event.altKey && !hasMod(event) && items.length > 0) {
      const to = active < 0 && event.key !== "End" ? 0 : active + steps[event.key];
      choose(Math.max(0, Math.min(to, items.length - 1)), event);
    } else {
      return;
    }
    event.preventDefault();
  };
  const clearOnBlank = ({ target }: { target: EventTarget }) => {
    if (target instanceof Element && !target.closest(".content-tile"))
      browsing.setState({ chosen: [] });
  };

  const paths = new Set(chosen);
  return (
    <ContextMenu items={() => menuOf(chosenItems())}>
      <div
        ref={scroller}
        role="listbox"
        className="content-grid"
        aria-label="Files"
        aria-multiselectable
        aria-activedescendant={active < 0 ? undefined : `content-tile-${active}`}
        tabIndex={0}
        data-main
        style={{ "--side": `${side}px`, "--columns": columns } as CSSProperties}
        onKeyDown={onKeyDown}
        onClick={clearOnBlank}
        onPointerDown={(event) => event.button === 2 && clearOnBlank(event)}
        {...folderTarget(folder, { takesFiles: false })}
      >
        {items.length === 0 && children}
        <div role="none" style={{ height: items.length && rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <div
              key={index}
              role="none"
              className="content-row"
              style={{ top: start, height: rowHeight }}
            >
              {items.slice(index * columns, (index + 1) * columns).map((item, column) => {
                const at = index * columns + column;
                return (
                  <Tile
                    key={item.path}
                    id={`content-tile-${at}`}
                    item={item}
                    isChosen={paths.has(item.path)}
                    isActive={at === active}
                    onChoose={(event) => choose(at, event)}
                  />
                );
              })}
            </div>
          ))}
        </div>
      </div>
    </ContextMenu>
  );
}
