// The panel, and the branch in the status bar.

import { Check, GitBranch, GitMerge, RefreshCw, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { project, showPanel } from "../../api/index.js";
import {
  Banner,
  Button,
  Empty,
  IconButton,
  matchesKeys,
  Pane,
  ProblemList,
  Scroll,
  Section,
  Spacer,
  Spinner,
  Toolbar,
} from "../../ui/index.js";
import { Changes } from "./changes.js";
import { chosen, commit, obstacle, refresh, type Standing, setUp, source } from "./repository.js";

/** A drag or an agent makes many changes in a row. */
const QUIET_MS = 400;

const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

export function SourcePanel(): ReactNode {
  const { status, failure, refusal, isBusy } = useStore(source);
  useEffect(() => {
    let timer: number | undefined;
    void refresh();
    const stop = project.onChange(() => {
      window.clearTimeout(timer);
      timer = window.setTimeout(refresh, QUIET_MS);
    });
    return () => {
      stop();
      window.clearTimeout(timer);
    };
  }, []);

  if (failure) {
    return (
      <Empty icon={TriangleAlert} title={failure.cause} hint={failure.remedy}>
        <Button onClick={refresh}>Try again</Button>
      </Empty>
    );
  }
  if (!status) return <Empty icon={GitBranch} title="Asking git…" />;
  if (!status.hasRepository) {
    const hint =
      "Git keeps every version that you commit, and merges your work with that of others.";
    return (
      <Empty icon={GitBranch} title="No git repository" hint={hint}>
        <Button look="primary" disabled={isBusy} data-main onClick={setUp}>
          Make a repository
        </Button>
        {refusal && <ProblemList problems={refusal} />}
      </Empty>
    );
  }
  const onKeyDown = (event: KeyboardEvent) => {
    if (!matchesKeys("Mod+Enter", event)) return;
    event.preventDefault();
    void commit();
  };
  return (
    <Pane className="source" onKeyDown={onKeyDown}>
      <Toolbar>
        <GitBranch className="source-mark" />
        <strong className="ui-ellipsis">{branchOf(status)}</strong>
        <Spacer />
        <IconButton icon={RefreshCw} label="Look for changes" onClick={refresh} />
      </Toolbar>
      <Scroll>
        {status.underway && (
          <Banner tone="warning" icon={GitMerge}>
            {status.underway === "merge"
              ? "A merge is under way. Resolve each conflict, tick its file, and commit."
              : `A ${status.underway} is under way. Finish it in a terminal.`}
          </Banner>
        )}
        <Message standing={status} />
        {refusal && (
          <div className="source-refusal" role="alert">
            <ProblemList problems={refusal} />
          </div>
        )}
        <Changes standing={status} />
        {!status.hasDriver && (
          <Section title="Merging">
            <p className="source-note">
              Git merges this clone's levels by line, so two people who each add an entity get a
              conflict.
            </p>
            <Button icon={GitMerge} disabled={isBusy} onClick={setUp}>
              Merge by entity
            </Button>
          </Section>
        )}
        <Commits standing={status} />
      </Scroll>
    </Pane>
  );
}

function Message({ standing }: { standing: Standing }): ReactNode {
  const state = useStore(source);
  const [count, why] = [chosen(state).length, obstacle(state)];
  const what =
    standing.underway === "merge" ? "the merge" : count === 1 ? "1 file" : `${count} files`;
  return (
    <div className="source-message">
      <textarea
        className="ui-field"
        aria-label="Commit message"
        placeholder="What have you changed?"
        data-main
        value={state.message}
        onChange={(event) => source.setState({ message: event.target.value })}
      />
      <Button
        look="primary"
        icon={state.isBusy ? undefined : Check}
        disabled={why !== undefined || state.isBusy}
        data-tip={why ?? "Commit"}
        data-keys={why ? undefined : "Mod+Enter"}
        onClick={commit}
      >
        {state.isBusy && <Spinner label="Waiting for git" />}
        {count > 0 || standing.underway === "merge" ? `Commit ${what}` : "Commit"}
      </Button>
    </div>
  );
}

function Commits({ standing }: { standing: Standing }): ReactNode {
  return (
    <Section title="Recent commits">
      {standing.commits.length === 0 && <p className="source-note">Nothing is committed yet.</p>}
      <ol className="source-commits">
        {standing.commits.map(({ id, author, time, subject }) => (
          <li key={id} data-tip={`${subject} (${new Date(time * 1000).toLocaleString()})`}>
            <p className="ui-ellipsis">{subject}</p>
            <small className="ui-ellipsis">
              <code>{id}</code> {author}, {ago(time)}
            </small>
          </li>
        ))}
      </ol>
    </Section>
  );
}

function ago(time: number): string {
  const seconds = Date.now() / 1000 - time;
  const [unit, length] = UNITS.find((it) => seconds >= it[1]) ?? [];
  if (!unit || !length) return "just now";
  return new Intl.RelativeTimeFormat("en").format(-Math.floor(seconds / length), unit);
}

function branchOf({ branch, head }: Standing): string {
  return branch ?? `No branch (${head?.slice(0, 7)})`;
}

export function BranchItem(): ReactNode {
  const status = useStore(source, (state) => state.status);
  if (!status?.hasRepository) return null;
  return (
    <Button
      look="quiet"
      icon={GitBranch}
      className="source-branch"
      aria-label={`Branch: ${branchOf(status)}`}
      data-tip="Source control"
      onClick={() => showPanel("source")}
    >
      <span className="ui-ellipsis">{branchOf(status)}</span>
      {status.underway && `(${status.underway})`}
    </Button>
  );
}
