// The draws of the last frame, in their order. A batch unfolds into the meshes that it holds.

import { ChevronRight } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import type { Draw } from "../../api/index.js";
import { count } from "./totals.js";

/** Of draws, and of a batch's meshes. A view script can make thousands. */
const MOST_ROWS = 300;

export function Draws({ draws }: { draws: readonly Draw[] }): ReactNode {
  const [unfolded, setUnfolded] = useState<string>();
  // Shadows are in some frames only, so a draw is known by its place within its pass.
  const passes = Map.groupBy(draws, ({ pass }) => pass);
  const rows = draws
    .slice(0, MOST_ROWS)
    .map((draw) => ({ ...draw, key: `${draw.pass} ${passes.get(draw.pass)?.indexOf(draw)}` }));
  const most = draws.reduce((most, it) => Math.max(most, it.triangles), 1);
  const bar = (triangles: number) => ({ backgroundSize: `${(100 * triangles) / most}% 16px` });
  return (
    <section
      className="profiler-table profiler-draws"
      aria-label="Draws of the last frame"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and may have nothing else to focus.
      tabIndex={0}
    >
      <table>
        <thead>
          <tr>
            <th>Draw</th>
            <th data-tip="Shadows are drawn again only when something has moved">Pass</th>
            <th>Instances</th>
            <th>Triangles</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ pass, name, instances, triangles, meshes, key }) => (
            <Fragment key={key}>
              <tr>
                <td style={bar(triangles)}>
                  {meshes.length > 1 ? (
                    <button
                      type="button"
                      aria-expanded={unfolded === key}
                      onClick={() => setUnfolded(unfolded === key ? undefined : key)}
                    >
                      <ChevronRight />
                      <span className="ui-ellipsis">{name}</span>
                    </button>
                  ) : (
                    <Name name={name} />
                  )}
                </td>
                <td>{pass}</td>
                <td>{count(instances)}</td>
                <td>{count(triangles)}</td>
              </tr>
              {unfolded === key &&
                meshes.length > 1 &&
                meshes.slice(0, MOST_ROWS).map((mesh) => (
                  <tr key={mesh.name} className="profiler-share">
                    <td style={bar(mesh.triangles)}>
                      <Name name={mesh.name} />
                    </td>
                    <td />
                    <td>{count(mesh.instances)}</td>
                    <td>{count(mesh.triangles)}</td>
                  </tr>
                ))}
            </Fragment>
          ))}
          {draws.length > MOST_ROWS && (
            <tr className="profiler-share">
              <td style={bar(0)}>
                <Name name={`and ${count(draws.length - MOST_ROWS)} more`} />
              </td>
            </tr>
          )}
        </tbody>
      </table>
    </section>
  );
}

function Name({ name }: { name: string }): ReactNode {
  return (
    <div>
      <span className="ui-ellipsis">{name}</span>
    </div>
  );
}
