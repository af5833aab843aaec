// The console's lines. Only those in view are in the page, and it follows the newest until scrolled.

import { useVirtualizer } from "@tanstack/react-virtual";
import { CircleX, Info, TriangleAlert } from "lucide-react";
import {
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { type Line, openFile } from "../../api/index.js";
import { Badge, matchesKeys } from "../../ui/index.js";

export const ICONS = { error: CircleX, warning: TriangleAlert, info: Info };

const ROW = 23;

export function List({ lines }: { lines: readonly Line[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  const top = useRef(0);
  const [chosen, choose] = useState<number>();
  const rows = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((at: number) => lines[at].number, [lines]),
    estimateSize: () => ROW,
    overscan: 6,
  });
  useLayoutEffect(() => {
    const box = scroller.current;
    if (box && follows.current) box.scrollTop = box.scrollHeight;
  });
  const scrolled = ({ scrollTop, scrollHeight, clientHeight }: HTMLElement) => {
    // Lines that arrive move the end away too, and only the person moves up.
    if (scrollTop + clientHeight > scrollHeight - ROW / 2) follows.current = true;
    else if (scrollTop < top.current) follows.current = false;
    top.current = scrollTop;
  };

  const key = (event: KeyboardEvent) => {
    const at = lines.findIndex((line) => line.number === chosen);
    const last = lines.length - 1;
    const moves: Record<string, number | undefined> = {
      ArrowUp: at < 0 ? last : Math.max(at - 1, 0),
      ArrowDown: at < 0 ? last : Math.min(at + 1, last),
      Home: 0,
      End: last,
    };
    const to = moves[event.key];
    if (to !== undefined) {
      follows.current = to === last;
      choose(lines[to].number);
      rows.scrollToIndex(to);
    } else if (at >= 0 && event.key === "Enter") {
      open(lines[at]);
    } else if (at >= 0 && matchesKeys("Mod+C", event) && !getSelection()?.toString()) {
      void navigator.clipboard?.writeText(lines[at].text);
    } else return;
    event.preventDefault();
  };

  return (
    <div
      ref={scroller}
      className="ui-scroll console-list"
      role="listbox"
      tabIndex={0}
      data-main
      aria-label="Lines of the console"
      aria-activedescendant={chosen === undefined ? undefined : `console-line-${chosen}`}
      onScroll={(event) => scrolled(event.currentTarget)}
      onKeyDown={key}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ key, index, start }) => {
          const line = lines[index];
          const { number, level, text, problem, count } = line;
          const [Icon, place] = [ICONS[level], problem ?? line.place];
          return (
            // biome-ignore lint/a11y: the list has the focus, and takes the keys for its rows.
            <div
              key={key}
              ref={rows.measureElement}
              id={`console-line-${number}`}
              className="console-line"
              role="option"
              aria-selected={number === chosen}
              data-index={index}
              data-level={level}
              data-opens={Boolean(place?.file) || undefined}
              style={{ translate: `0 ${start}px` }}
              onClick={() => {
                choose(number);
                // A drag that selects text ends in a click too.
                if (!getSelection()?.toString()) open(line);
              }}
            >
              <Icon aria-label={level} />
              <code>
                {text}
                {problem && <span className="ui-soft">{` ${problem.remedy} ${problem.code}`}</span>}
              </code>
              {count > 1 && <Badge>{count.toLocaleString("en")}</Badge>}
              {place?.file && (
                <span className="console-place ui-ellipsis">
                  {place.file}
                  {place.line != null && `:${place.line}`}
                </span>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}

function open({ problem, place }: Line): void {
  const at = problem ?? place;
  if (at?.file) void openFile(at.file, at);
}
