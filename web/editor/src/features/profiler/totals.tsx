// Figures with their names: the totals of the last frame, and what is held in memory.

import type { ReactNode } from "react";
import type { Figures } from "./measure.js";

type Figure = readonly [name: string, value: string | undefined, tip: string];

export const count = (number: number) => number.toLocaleString("en");
const size = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;

export function Totals({ figures }: { figures: Figures }): ReactNode {
  const { draws, entities, gpuMs, tier } = figures;
  const triangles = draws.reduce((sum, it) => sum + it.triangles, 0);
  const gpu: Figure =
    gpuMs === null
      ? ["GPU time", "unknown", "This browser does not tell how long its graphics device takes"]
      : [
          "GPU time",
          gpuMs === undefined ? "–" : `${gpuMs.toFixed(1)} ms`,
          "The graphics device's time in a frame",
        ];
  return (
    <List
      className="profiler-totals"
      figures={[
        [
          "Draws",
          count(draws.length),
          "Draw calls of the last frame, with its shadows and the editor's own",
        ],
        ["Triangles", count(triangles), "Triangles of those draw calls"],
        ["Entities", count(entities), "Entities in the world"],
        gpu,
        ["Quality", tier, "The quality tier that frames are drawn at"],
      ]}
    />
  );
}

export function Memory({ figures: { memory, counts } }: { figures: Figures }): ReactNode {
  const heap = memory.heap === undefined ? undefined : size(memory.heap);
  const both = (number: number, bytes: number) => `${count(number)} · ${size(bytes)}`;
  return (
    <>
      <List
        className="profiler-memory"
        figures={[
          ["Engine memory", size(memory.wasm), "The WebAssembly memory, which never shrinks"],
          ["Page memory", heap, "The JavaScript heap, with the editor itself"],
          ["GPU memory", size(counts.bytes), "Buffers and textures on the graphics device"],
        ]}
      />
      <List
        className="profiler-memory"
        figures={[
          [
            "Textures",
            both(counts.textures, counts.textureBytes),
            "Images, the tables of meshes and poses, and what targets draw into",
          ],
          ["Buffers", both(counts.buffers, counts.bufferBytes), "Vertices, indices and uniforms"],
          [
            "Render targets",
            count(counts.renderTargets),
            "Shadow maps, and the pictures of post passes",
          ],
          ["Shaders", count(counts.shaders), "Vertex and fragment shaders in use"],
        ]}
      />
      <List
        className="profiler-memory"
        figures={[
          [
            "Pipelines compiled",
            count(counts.pipelinesCompiled),
            "Since the editor was opened. Each can hold a frame up",
          ],
          [
            "Textures uploaded",
            count(counts.texturesUploaded),
            "Textures made on the device since the editor was opened",
          ],
          [
            "Devices lost",
            count(counts.deviceLosses),
            "How often the browser has taken the graphics device away",
          ],
        ]}
      />
    </>
  );
}

function List({ className, figures }: { className: string; figures: Figure[] }): ReactNode {
  return (
    <dl className={`profiler-figures ${className}`}>
      {figures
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
