// The profiler's panel. It is mounted only while it is visible, and only then is anything measured.

import { Gauge } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { stage } from "../../api/index.js";
import { Badge, Empty } from "../../ui/index.js";
import { Graph } from "./graph.js";
import { type Figures, measure, type SystemTime } from "./measure.js";

export function Profiler(): ReactNode {
  const [figures, setFigures] = useState<Figures>();
  const mode = useStore(stage.state, (state) => state.mode);
  useEffect(() => measure(setFigures), []);
  const { frames = [], systems = [] } = figures ?? {};
  return (
    <div className="profiler">
      {figures && <Totals figures={figures} />}
      {mode !== "edit" && frames.length + systems.length > 0 ? (
        <>
          <Graph frames={frames} />
          <Systems systems={systems} />
        </>
      ) : (
        <Empty
          icon={Gauge}
          title={mode === "edit" ? "Press Play to time the game" : "No tick has been timed yet"}
          hint="While this panel shows, it times each frame and each system. The counts are of the last frame."
        />
      )}
    </div>
  );
}

function Totals({ figures }: { figures: Figures }): ReactNode {
  const { draws, triangles, entities, memory } = figures;
  const count = (number: number) => number.toLocaleString("en");
  const size = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
  const rows = [
    ["Draws", count(draws), "Draw calls of the last frame, with its shadows and the editor's own"],
    ["Triangles", count(triangles), "Triangles of those draw calls"],
    ["Entities", count(entities), "Entities in the world"],
    ["Engine memory", size(memory.wasm), "The WebAssembly memory, which never shrinks"],
    ["GPU memory", size(memory.gpu), "Buffers, textures and programs, as Three.js counts them"],
    [
      "Page memory",
      memory.heap && size(memory.heap),
      "The JavaScript heap, with the editor itself",
    ],
  ] as const;
  return (
    <dl className="profiler-totals">
      {rows
        .filter(([, value]) => value)
        .map(([name, value, tip]) => (
          <div key={name} data-tip={tip}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

function Systems({ systems }: { systems: readonly SystemTime[] }): ReactNode {
  const total = systems.reduce((sum, it) => sum + it.mean, 0);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and has nothing else to focus.
    <section className="profiler-systems" aria-label="Time of each system" tabIndex={0}>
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
