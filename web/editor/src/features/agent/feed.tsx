// The list of calls and changes.

import { useVirtualizer } from "@tanstack/react-virtual";
import {
  Ban,
  CircleAlert,
  Dot,
  FileInput,
  Hourglass,
  type LucideIcon,
  Pencil,
  Undo2,
  Unplug,
} from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import { report } from "../../api/index.js";
import { Spinner, type Tone } from "../../ui/index.js";
import { filesOf, type Item, revealAll, view } from "./model.js";
import { clock, duration } from "./words.js";

const ROW_PIXELS = 24;

export function Feed({ items, current }: { items: readonly Item[]; current: Item }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_PIXELS,
    overscan: 6,
  });
  const at = items.indexOf(current);
  const onKeyDown = (event: KeyboardEvent) => {
    const targets: Record<string, number> = {
      ArrowUp: at - 1,
      ArrowDown: at + 1,
      PageUp: at - 8,
      PageDown: at + 8,
      Home: 0,
      End: items.length - 1,
    };
    const target = targets[event.key];
    if (event.key === "Enter") void choose(current);
    else if (target === undefined) return;
    else {
      const index = Math.max(0, Math.min(target, items.length - 1));
      view.setState({ chosen: items[index].key });
      rows.scrollToIndex(index);
    }
    event.preventDefault();
  };
  return (
    <div
      ref={scroller}
      className="agent-feed"
      role="listbox"
      aria-label="Calls and changes"
      aria-activedescendant={`agent-row-${at}`}
      tabIndex={0}
      data-main
      onKeyDown={onKeyDown}
    >
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <Line
            key={items[index].key}
            {...{ index, start }}
            item={items[index]}
            isOn={index === at}
          />
        ))}
      </div>
    </div>
  );
}

async function choose({ key, entry }: Item): Promise<void> {
  view.setState({ chosen: key });
  if (entry) await filesOf(entry).then(revealAll).catch(report);
}

function Line(props: { item: Item; index: number; start: number; isOn: boolean }): ReactNode {
  const { item, index, start, isOn } = props;
  const { call, entry } = item;
  const [Icon, state, tone] = stateOf(item);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus and the keys
    <div
      id={`agent-row-${index}`}
      role="option"
      aria-selected={isOn}
      data-standing={entry?.standing}
      style={{ top: start }}
      onClick={() => choose(item)}
    >
      <span role="img" aria-label={state} data-tip={state} data-tone={tone}>
        {Icon ? <Icon /> : <Spinner label={state} />}
      </span>
      {entry ? <strong className="ui-ellipsis">{entry.name}</strong> : <code>{call?.tool}</code>}
      <span className="ui-ellipsis agent-about">
        {entry ? entry.by : call?.progress === "refused" ? call.result : call?.arguments}
      </span>
      {call && call.progress !== "running" && <small>{duration(call)}</small>}
      <time>{clock(item.time)}</time>
    </div>
  );
}

function stateOf({ call, entry }: Item): [LucideIcon | undefined, string, Tone?] {
  if (entry?.standing === "waiting") return [Hourglass, "Waits for review", "warning"];
  if (entry?.standing === "undone") return [Pencil, "Reverted"];
  if (entry?.by === "outside") return [FileInput, "Changed outside Trefoil"];
  if (entry) {
    const tone = entry.isAgent ? "agent" : "accent";
    return entry.standing === "fixed"
      ? [Undo2, "An undo or a redo", tone]
      : [Pencil, "A change", tone];
  }
  switch (call?.progress) {
    case "running":
      return [undefined, "Under way"];
    case "failed":
      return [CircleAlert, "Found a fault", "warning"];
    case "refused":
      return [Ban, "Refused", "error"];
    case "abandoned":
      return [Unplug, "Its answer is not known"];
    default:
      return [Dot, "Done"];
  }
}
