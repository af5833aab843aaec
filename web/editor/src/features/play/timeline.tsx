// The timeline: the run so far, to scrub through.

import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Download,
  History,
  Play,
} from "lucide-react";
import type { KeyboardEvent, PointerEvent, ReactNode } from "react";
import { useStore } from "zustand";
import { type Mark, play, report, runCommand, stage } from "../../api/index.js";
import { Button, Divider, Empty, IconButton, Pane, Spacer, Toolbar } from "../../ui/index.js";
import "./timeline.css";

const TICK_RATE = 60;
const LANES = { edit: "Edits", swap: "Scripts", error: "Errors" } satisfies Record<
  Mark["kind"],
  string
>;
/** The seconds between two numbers on the ruler: the first of these that gives few enough. */
const RULER_STEPS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800];
const MOST_NUMBERS = 10;
const LEAST_SECONDS = 2;
/** Marks that would lie on one another, in a lane of this many places, are drawn as one. */
const PLACES = 200;

const seek = (tick: number) => void play.seek(tick).catch(report);

export function Timeline(): ReactNode {
  const isLive = useStore(stage.state, (state) => state.mode !== "edit");
  const isEmpty = useStore(stage.state, (state) => state.status === "empty");
  if (isLive) return <Run />;
  return (
    <Empty
      icon={History}
      title="Nothing is playing"
      hint="Play records every tick. Drag here to go back to any of them, change something, and go on."
    >
      <Button icon={Play} disabled={isEmpty} onClick={() => runCommand("play.start")}>
        Play the level
      </Button>
    </Empty>
  );
}

function Run(): ReactNode {
  const { tick: present, target, end, bytes, marks } = useStore(play.state);
  const tick = Math.min(target ?? present, end);
  const go = (icon: typeof Play, label: string, to: number) => (
    <IconButton icon={icon} label={label} disabled={end === 0} onClick={() => seek(to)} />
  );
  return (
    <Pane>
      <Toolbar>
        {go(ChevronFirst, "To the start", 0)}
        {go(ChevronLeft, "One tick back", tick - 1)}
        {go(ChevronRight, "One tick on", tick + 1)}
        {go(ChevronLast, "To the end", end)}
        <Divider />
        <span className="timeline-time">
          <strong>{clock(tick)}</strong> of {clock(end)} · tick {tick}
        </span>
        {tick < end && (
          <span className="timeline-warning ui-ellipsis">
            Going on or editing here drops the {((end - tick) / TICK_RATE).toFixed(2)} s that
            follow.
          </span>
        )}
        <Spacer />
        <span
          className="timeline-time"
          data-tip="The memory of the states that are saved along the way"
        >
          {bytes < 2 ** 20
            ? `${Math.ceil(bytes / 1024)} KiB`
            : `${(bytes / 2 ** 20).toFixed(1)} MiB`}
        </span>
        <Button
          look="quiet"
          icon={Download}
          disabled={end === 0}
          data-tip="A replay of the whole run, for trefoil run --headless --replay"
          onClick={() => runCommand("play.export")}
        >
          Export
        </Button>
      </Toolbar>
      <div className="timeline-body">
        <div className="timeline-names">
          {Object.values(LANES).map((name) => (
            <span key={name}>{name}</span>
          ))}
        </div>
        <Track tick={tick} end={end} marks={marks} />
      </div>
    </Pane>
  );
}

function Track(props: { tick: number; end: number; marks: readonly Mark[] }): ReactNode {
  const { tick, end, marks } = props;
  const seconds = Math.max(end / TICK_RATE, LEAST_SECONDS);
  const step = RULER_STEPS.find((it) => seconds / it <= MOST_NUMBERS) ?? 3600;
  const numbers = Array.from(
    { length: Math.ceil(seconds / step) },
    (_, at) => at * step * TICK_RATE,
  );
  const span = numbers.length * step * TICK_RATE;
  const share = (ticks: number) => `${(100 * ticks) / span}%`;

  const scrub = ({ currentTarget, clientX }: PointerEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    seek(((clientX - left) / width) * span);
  };
  const press = (event: PointerEvent) => {
    if (event.button !== 0) return;
    const mark = event.target instanceof HTMLElement ? event.target.dataset.tick : undefined;
    if (mark !== undefined) return seek(Number(mark));
    event.currentTarget.setPointerCapture(event.pointerId);
    scrub(event);
  };
  const key = (event: KeyboardEvent) => {
    const stride = event.shiftKey ? TICK_RATE : 1;
    const moves: Record<string, number | undefined> = {
      ArrowLeft: tick - stride,
      ArrowRight: tick + stride,
      Home: 0,
      End: end,
      PageUp: marks.findLast((it) => it.tick < tick)?.tick ?? 0,
      PageDown: marks.find((it) => it.tick > tick)?.tick ?? end,
    };
    const to = moves[event.key];
    if (to === undefined) return;
    event.preventDefault();
    seek(to);
  };
  const here = marks.filter((it) => it.tick === tick).map((it) => it.text);

  return (
    <div
      className="timeline-track"
      role="slider"
      tabIndex={0}
      data-main
      aria-label="Time in the run"
      aria-valuemin={0}
      aria-valuemax={end}
      aria-valuenow={tick}
      aria-valuetext={[`Tick ${tick}`, ...here].join(", ")}
      onPointerDown={press}
      onPointerMove={(event) =>
        event.currentTarget.hasPointerCapture(event.pointerId) && scrub(event)
      }
      onKeyDown={key}
    >
      <div className="timeline-past" style={{ width: share(tick) }} />
      <div className="timeline-later" style={{ left: share(tick), width: share(end - tick) }} />
      <div className="timeline-ruler">
        {numbers.map((at) => (
          <span key={at} style={{ left: share(at) }}>
            {step < 60 ? `${at / TICK_RATE} s` : `${at / TICK_RATE / 60} min`}
          </span>
        ))}
      </div>
      {Object.keys(LANES).map((kind) => {
        const own = marks.filter((it) => it.kind === kind);
        const places = Map.groupBy(own, (it) => Math.round((it.tick / span) * PLACES));
        return (
          <div key={kind} className="timeline-lane" data-kind={kind}>
            {Array.from(places, ([place, [first, ...more]]) => (
              <i
                key={place}
                style={{ left: share(first.tick) }}
                data-tick={first.tick}
                data-tip={more.length > 0 ? `${first.text}, and ${more.length} more` : first.text}
              />
            ))}
          </div>
        );
      })}
      <div className="timeline-head" style={{ left: share(tick) }} />
    </div>
  );
}

/** As 1:02.50. */
function clock(ticks: number): string {
  const seconds = (ticks % (60 * TICK_RATE)) / TICK_RATE;
  return `${Math.floor(ticks / (60 * TICK_RATE))}:${seconds.toFixed(2).padStart(5, "0")}`;
}
