// Whose work the game's assets are. An edit goes into the import settings, and can be undone.

import { Ban, FolderSync, TriangleAlert } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type Problem, project, Refused, report, revealFile } from "../../api/index.js";
import { Badge, Checkbox, IconButton, SearchField, Spacer, TextField } from "../../ui/index.js";
import { measure, type Origin, type Provenance } from "./state.js";

/** More are reached by searching. */
const MAX_ROWS = 100;
const TEXTS = ["licence", "author", "source"] as const;

/** A model's licence is taken to cover its parts. */
const isBare = ({ licence, partOf }: Origin) => licence === "" && partOf.length === 0;
const urgency = (origin: Origin) => (origin.redistributable ? Number(isBare(origin)) : 2);

function configure(path: string, set: Partial<Provenance>): void {
  project.call("assets_configure", { path, set }).then(measure, report);
}

async function spread(folder: string, { partOf: _, ...set }: Origin): Promise<void> {
  const args = { sources: [folder], set, name: `Set the licence of ${folder}` };
  const done = await project.call<{ failures: { errors: Problem[] }[] }>("assets_import_all", args);
  await measure();
  if (done.failures[0]) throw new Refused(done.failures[0].errors);
}

export function Licences({ assets }: { assets: Record<string, Origin> }): ReactNode {
  const [words, setWords] = useState("");
  const all = Object.entries(assets);
  // What needs attention comes first, and then stays where it is while it is being mended.
  const [first] = useState(() => new Map(all.map(([path, origin]) => [path, urgency(origin)])));
  const rank = ([path, origin]: [string, Origin]) => first.get(path) ?? urgency(origin);
  const found = all.filter(([path]) => path.toLowerCase().includes(words.toLowerCase()));
  const barred = all.filter(([, origin]) => !origin.redistributable).length;
  const bare = all.filter(([, origin]) => isBare(origin)).length;
  return (
    <section aria-label="Licences">
      <h3>
        Licences
        {barred > 0 && <Badge tone="error">{barred} not redistributable</Badge>}
        {bare > 0 && <Badge tone="warning">{bare} with none</Badge>}
        <Spacer />
        <SearchField label="Find an asset" value={words} onChange={setWords} />
      </h3>
      <table className="publish-licences">
        <thead>
          <tr>
            <th>Asset</th>
            <th>Licence</th>
            <th>Author</th>
            <th>Source</th>
            <th data-tip="Whether its licence lets it be part of a published game">May ship</th>
            <th />
          </tr>
        </thead>
        <tbody>
          {found
            .sort((a, b) => rank(b) - rank(a))
            .slice(0, MAX_ROWS)
            .map(([path, origin]) => (
              <Asset key={path} path={path} origin={origin} />
            ))}
        </tbody>
      </table>
      {found.length > MAX_ROWS && <small>Search for the other {found.length - MAX_ROWS}.</small>}
    </section>
  );
}

function Asset({ path, origin }: { path: string; origin: Origin }): ReactNode {
  const slash = path.lastIndexOf("/");
  const tone = [undefined, "warning", "error"][urgency(origin)];
  const parts = origin.partOf.length > 0 ? `, a part of ${origin.partOf.join(", ")}` : "";
  return (
    <tr data-tone={tone}>
      <th>
        <button type="button" data-tip={path + parts} onClick={() => revealFile(path)}>
          {tone && (origin.redistributable ? <TriangleAlert /> : <Ban />)}
          <span className="ui-ellipsis">{path.slice(slash + 1)}</span>
        </button>
      </th>
      {TEXTS.map((key) => (
        <td key={key}>
          <TextField
            label={`The ${key} of ${path}`}
            placeholder={key === "licence" && isBare(origin) ? "Such as CC0-1.0" : ""}
            value={origin[key]}
            onCommit={(text) => configure(path, { [key]: text.trim() })}
          />
        </td>
      ))}
      <td>
        <Checkbox
          label={`${path} may ship`}
          checked={origin.redistributable}
          onChange={(redistributable) => configure(path, { redistributable })}
        />
      </td>
      <td>
        {slash > 0 && (
          <IconButton
            icon={FolderSync}
            label={`Say the same of all in ${path.slice(0, slash)}`}
            onClick={() => spread(path.slice(0, slash), origin).catch(report)}
          />
        )}
      </td>
    </tr>
  );
}
