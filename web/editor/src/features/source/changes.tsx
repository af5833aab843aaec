// The changed files, each with its tick box and, unfolded, how it differs.

import { ChevronRight, SquareArrowOutUpRight } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { openFile, type Problem, problemsOf, project } from "../../api/index.js";
import { Badge, Checkbox, IconButton, ProblemList, Section, type Tone } from "../../ui/index.js";
import { DifferenceView, Some } from "./difference.js";
import {
  type ChangedFile,
  chosen,
  type Difference,
  isForced,
  type Standing,
  source,
  tick,
} from "./repository.js";

const STATES: Record<ChangedFile["state"], { tone: Tone; word: string }> = {
  added: { tone: "success", word: "new" },
  changed: { tone: "warning", word: "changed" },
  deleted: { tone: "error", word: "deleted" },
  conflict: { tone: "error", word: "conflict" },
};

export function Changes({ standing }: { standing: Standing }): ReactNode {
  const state = useStore(source);
  const ticked = new Set(chosen(state));
  const isConflict = (file: ChangedFile) => Number(file.state === "conflict");
  const files = standing.files.toSorted((a, b) => isConflict(b) - isConflict(a));
  const actions = files.length > 0 && (
    <Checkbox
      label="All files"
      checked={ticked.size === files.length || (ticked.size === 0 ? false : undefined)}
      onChange={(isOn) => tick(files, isOn)}
    />
  );
  const left = standing.private;
  return (
    <Section
      title={files.length > 0 ? `Changes (${files.length + standing.more})` : "Changes"}
      actions={actions}
    >
      {files.length === 0 && (
        <p className="source-note">Nothing has changed since the last commit.</p>
      )}
      <ul className="source-files">
        <Some all={files} unlisted={standing.more}>
          {(file) => (
            <FileRow
              key={file.path}
              file={file}
              standing={standing}
              isTicked={ticked.has(file)}
              isUnfolded={state.unfolded.includes(file.path)}
            />
          )}
        </Some>
      </ul>
      {left > 0 && (
        <p
          className="source-note"
          data-tip="Such as .env and .mcp.json, which may hold keys. Commit them in a terminal if you want to."
        >
          {left === 1 ? "1 private file is" : `${left} private files are`} left out.
        </p>
      )}
    </Section>
  );
}

interface FileRowProps {
  file: ChangedFile;
  standing: Standing;
  isTicked: boolean;
  isUnfolded: boolean;
}

function FileRow({ file, standing, isTicked, isUnfolded }: FileRowProps): ReactNode {
  const { path, state } = file;
  const { tone, word } = STATES[state];
  const slash = path.lastIndexOf("/");
  const fold = () =>
    source.setState(({ unfolded }) => ({
      unfolded: isUnfolded ? unfolded.filter((it) => it !== path) : [...unfolded, path],
    }));
  return (
    <li>
      <div className="source-file">
        <button
          type="button"
          aria-label={`${path}, ${word}`}
          aria-expanded={isUnfolded}
          data-tip={path}
          onClick={fold}
        >
          <ChevronRight />
          <span className="ui-ellipsis">
            {path.slice(slash + 1)} <small>{path.slice(0, Math.max(0, slash))}</small>
          </span>
        </button>
        {state !== "deleted" && project.state.getState().files.includes(path) && (
          <IconButton
            icon={SquareArrowOutUpRight}
            label={`Open ${path}`}
            data-tip="Open"
            onClick={() => (state === "conflict" ? openConflict(path) : openFile(path))}
          />
        )}
        <Badge tone={tone}>{word}</Badge>
        <Checkbox
          label={`Commit ${path}`}
          checked={isTicked}
          disabled={isForced(standing, file)}
          onChange={(isOn) => tick([file], isOn)}
        />
      </div>
      {isUnfolded && <Unfolded path={path} standing={standing} />}
    </li>
  );
}

async function openConflict(path: string): Promise<void> {
  const { text } = await project.read(path).catch(() => ({ text: "" }));
  const before = text.split("\n").findIndex((line) => line.startsWith("<<<<<<<"));
  await openFile(path, before < 0 ? undefined : { line: before + 1 });
}

function Unfolded({ path, standing }: { path: string; standing: Standing }): ReactNode {
  const [found, setFound] = useState<Difference | Problem[]>();
  // Each new standing may mean new content.
  useEffect(() => {
    let isWanted = true;
    void project
      .call<{ difference: Difference }>("git_diff", { path })
      .then((reply) => reply.difference, problemsOf)
      .then((answer) => isWanted && setFound(answer));
    return () => {
      isWanted = false;
    };
  }, [path, standing]);
  return (
    <section className="source-difference" aria-label={`Changes in ${path}`}>
      {!found && <p className="source-note">Comparing…</p>}
      {found &&
        (Array.isArray(found) ? (
          <ProblemList problems={found} />
        ) : (
          <DifferenceView path={path} difference={found} />
        ))}
    </section>
  );
}
