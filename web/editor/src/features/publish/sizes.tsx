// What a publication weighs, by part, and how much of each the first frame waits for.

import type { ReactNode } from "react";
import { bytes, type Findings, type Size } from "./state.js";

/** By the names of `Part` in crates/publish. */
const PARTS: Record<string, [label: string, tip: string] | undefined> = {
  engine: ["Engine", "The WebAssembly module"],
  player: ["Player", "The page's code, with Three.js and the decoders"],
  game: ["Game", "The start level, prefabs, scripts, collision meshes and clips"],
  levels: ["Other levels", "Each is fetched when the game goes there"],
  views: ["Views", "View scripts, and the addons that they import"],
  models: ["Models", "Meshes and materials"],
  images: ["Images", "Textures, sprites and fonts"],
  sounds: ["Sounds", "The first frame does not wait for them"],
  page: ["Page", "The page itself, icons, manifests and notices"],
};

export function Sizes(props: { findings: Findings; parts: Record<string, Size> }): ReactNode {
  const { files = 0, bytes: all = 0, firstFrameBytes = 0, build } = props.findings;
  const largest = Math.max(...Object.values(props.parts).map((size) => size.bytes));
  const share = (part: number, whole: number) => ({ width: `${(100 * part) / whole}%` });
  return (
    <section aria-label="Sizes">
      <h3>
        Sizes <small>before the host compresses them</small>
      </h3>
      <table className="publish-sizes">
        <thead>
          <tr>
            <th colSpan={2}>Part</th>
            <th>Files</th>
            <th>Size</th>
            <th>First frame</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(props.parts).map(([part, size]) => (
            <tr key={part}>
              <th data-tip={PARTS[part]?.[1]}>
                {PARTS[part]?.[0] ?? part} {part === "engine" && <small>{build}</small>}
              </th>
              <td>
                <div style={share(size.bytes, largest)}>
                  <div style={share(size.firstFrameBytes, size.bytes)} />
                </div>
              </td>
              <Figures {...size} />
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th colSpan={2}>In all</th>
            <Figures files={files} bytes={all} firstFrameBytes={firstFrameBytes} />
          </tr>
        </tfoot>
      </table>
    </section>
  );
}

function Figures(size: Size): ReactNode {
  return (
    <>
      <td>{size.files}</td>
      <td>{bytes(size.bytes)}</td>
      <td>{size.firstFrameBytes > 0 ? bytes(size.firstFrameBytes) : "–"}</td>
    </>
  );
}
