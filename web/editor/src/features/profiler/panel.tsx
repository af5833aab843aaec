// The profiler's panel. It is mounted only while it is visible, and only then is anything measured.

import { Gauge } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { DEBUG_VIEWS, type DebugView, report, stage } from "../../api/index.js";
import { Badge, Empty, Segmented, Select, Spacer, Toolbar } from "../../ui/index.js";
import { Draws } from "./draws.js";
import { Graph } from "./graph.js";
import { type Figures, measure, type SystemTime } from "./measure.js";
import { Memory, Totals } from "./totals.js";

const PAGES = [
  { value: "time", label: "Time" },
  { value: "draws", label: "Draws" },
  { value: "memory", label: "Memory" },
] as const;

const VIEWS = [
  { value: "picture", label: "No debug view" } as const,
  ...Object.entries(DEBUG_VIEWS).map(([view, { title }]) => ({
    value: view as DebugView,
    label: title,
  })),
];

export function Profiler(): ReactNode {
  const [figures, setFigures] = useState<Figures>();
  const [page, setPage] = useState<(typeof PAGES)[number]["value"]>("time");
  const debugView = useStore(stage.state, (state) => state.debugView);
  useEffect(() => measure(setFigures), []);
  return (
    <div className="profiler">
      {figures && <Totals figures={figures} />}
      <div className="profiler-pages">
        <Toolbar>
          <Segmented
            label="What to show"
            value={page}
            options={PAGES}
            onChange={(it) => setPage(it)}
          />
          <Spacer />
          <Select
            label="Debug view"
            value={debugView ?? "picture"}
            options={VIEWS}
            onChange={(view) =>
              stage.showDebugView(view === "picture" ? undefined : view).catch(report)
            }
          />
        </Toolbar>
        <div>
          {page === "time" && <Time figures={figures} />}
          {page === "draws" && figures && <Draws draws={figures.draws} />}
          {page === "memory" && figures && <Memory figures={figures} />}
        </div>
      </div>
    </div>
  );
}

function Time({ figures }: { figures: Figures | undefined }): ReactNode {
  const mode = useStore(stage.state, (state) => state.mode);
  const { frames = [], systems = [] } = figures ?? {};
  return mode !== "edit" && frames.length + systems.length > 0 ? (
    <>
      <Graph frames={frames} />
      <Systems systems={systems} />
    </>
  ) : (
    <Empty
      icon={Gauge}
      title={mode === "edit" ? "Press Play to time the game" : "No tick has been timed yet"}
      hint="While this panel shows, it times each frame and each system."
    />
  );
}

function Systems({ systems }: { systems: readonly SystemTime[] }): ReactNode {
  const total = systems.reduce((sum, it) => sum + it.mean, 0);
  return (
    <section
      className="profiler-table profiler-systems"
      aria-label="Time of each system"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and has nothing else to focus.
      tabIndex={0}
    >
      <table>
        <thead>
          <tr>
            <th>System</th>
            <th data-tip="Milliseconds a tick, over the latest ticks">Mean ms</th>
            <th data-tip="Milliseconds in its slowest tick of those">Longest</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <th>Whole tick</th>
            <th>{total.toFixed(3)}</th>
            <td />
          </tr>
          {systems.map(({ name, isScript, mean, longest }) => (
            <tr key={`${isScript} ${name}`}>
              <td style={{ backgroundSize: `${(100 * mean) / (total || 1)}% 16px` }}>
                <div>
                  <span className="ui-ellipsis">{name}</span>
                  {isScript && <Badge tone="info">script</Badge>}
                </div>
              </td>
              <td>{mean.toFixed(3)}</td>
              <td>{longest.toFixed(1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
