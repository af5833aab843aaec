// The console's panel, and its counts in the status bar.

import { Ban, SearchX, SquareTerminal } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useStore } from "zustand";
import { type Line, lines, type Problem, project, showPanel } from "../../api/index.js";
import {
  Button,
  Checkbox,
  Divider,
  Empty,
  IconButton,
  Pane,
  ProblemList,
  SearchField,
  Spacer,
  Toolbar,
} from "../../ui/index.js";
import { ICONS, List } from "./list.js";
import { choices, clear, filter, type Level, useCounts } from "./state.js";

const LEVELS: [Level, string][] = [
  ["error", "Errors"],
  ["warning", "Warnings"],
  ["info", "Messages"],
];

export function Console(): ReactNode {
  const [wanted, all, counts] = [useStore(filter), useStore(lines), useCounts()];
  const allProblems = useStore(project.state, (state) => state.problems);
  const clearsOnPlay = useStore(choices, (state) => state.clearsOnPlay);
  const [shown, problems] = useMemo(() => {
    const text = wanted.text.trim().toLowerCase();
    const passes = (level: Level, ...parts: (string | null | undefined)[]) =>
      wanted[level] && (!text || parts.some((part) => part?.toLowerCase().includes(text)));
    const line = ({ level, text, problem, place }: Line) =>
      passes(level, text, problem?.code, (problem ?? place)?.file);
    const problem = (it: Problem) => passes(it.severity, it.cause, it.code, it.file);
    return [all.filter(line), allProblems.filter(problem)];
  }, [all, allProblems, wanted]);

  return (
    <Pane>
      <Toolbar>
        <IconButton icon={Ban} label="Clear the console" onClick={clear} />
        <Divider />
        {LEVELS.map(([level, label]) => (
          <Button
            key={level}
            look="quiet"
            className="console-level"
            icon={ICONS[level]}
            aria-label={`${label}: ${counts[level]}`}
            aria-pressed={wanted[level]}
            data-tip={`${wanted[level] ? "Hide" : "Show"} ${label.toLowerCase()}`}
            data-level={counts[level] > 0 ? level : undefined}
            onClick={() => filter.setState({ [level]: !wanted[level] })}
          >
            {counts[level]}
          </Button>
        ))}
        <div className="console-search">
          <SearchField
            label="Filter the console"
            value={wanted.text}
            onChange={(text) => filter.setState({ text })}
          />
        </div>
        <Spacer />
        <Checkbox
          label="Clear on Play"
          checked={clearsOnPlay}
          onChange={(clearsOnPlay) => choices.setState({ clearsOnPlay })}
        >
          Clear on Play
        </Checkbox>
      </Toolbar>
      {problems.length > 0 && (
        <section className="console-problems" aria-label="Problems of the project">
          <ProblemList problems={problems} />
        </section>
      )}
      {shown.length > 0 ? (
        <List lines={shown} />
      ) : problems.length > 0 ? null : all.length + allProblems.length > 0 ? (
        <Empty icon={SearchX} title="The filters hide every line">
          <Button onClick={() => filter.setState(filter.getInitialState())}>Show all</Button>
        </Empty>
      ) : (
        <Empty
          icon={SquareTerminal}
          title="Nothing has been said"
          hint="Errors, and what scripts print with console.log, appear here. Click one to open its line."
        />
      )}
    </Pane>
  );
}

export function Counts(): ReactNode {
  const { error, warning } = useCounts();
  return (
    <Button
      look="quiet"
      className="console-counts"
      aria-label={`Errors: ${error}, warnings: ${warning}`}
      data-tip="Show the console"
      onClick={() => showPanel("console")}
    >
      <span data-level={error > 0 ? "error" : undefined}>
        <ICONS.error /> {error}
      </span>
      <span data-level={warning > 0 ? "warning" : undefined}>
        <ICONS.warning /> {warning}
      </span>
    </Button>
  );
}
