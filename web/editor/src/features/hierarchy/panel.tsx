// The panel: tabs, the filter, and the tree or why there is none.

import { FileWarning, ListTree, Plus, SearchX, Shapes, TriangleAlert } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef } from "react";
import { useStore } from "zustand";
import { openFile, type Problem, runCommand, stage, withReasons } from "../../api/index.js";
import {
  Banner,
  Button,
  commandItems,
  Empty,
  IconButton,
  Menu,
  matchesKeys,
  Pane,
  Popover,
  ProblemList,
  SearchField,
  Spinner,
  Toolbar,
} from "../../ui/index.js";
import { nameOf, Tabs } from "./files.js";
import { Tree } from "./tree.js";
import { choose, setFilter, view } from "./view.js";
import "./hierarchy.css";

export function Hierarchy(): ReactNode {
  const status = useStore(stage.state, (state) => state.status);
  const shown = useStore(stage.state, (state) => state.shown);
  const hasFile = shown !== undefined && status !== "broken";
  return (
    <Pane className="hierarchy">
      {(shown !== undefined || status !== "broken") && <Tabs />}
      {hasFile ? <Entities /> : <Nothing />}
    </Pane>
  );
}

function Entities(): ReactNode {
  const filter = useStore(view, (state) => state.filter);
  const root = useRef<HTMLDivElement>(null);
  const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);

  const leaveFilter = (event: KeyboardEvent) => {
    if (event.key === "ArrowDown" || event.key === "Enter") {
      const [first] = stage.tree.ids(0, MOST_ANCESTORS + 1);
      if (first !== undefined) choose(first);
    } else if (event.key === "Escape") {
      setFilter("");
    } else {
      return;
    }
    event.preventDefault();
    find("[role=tree]")?.focus();
  };
  const enterFilter = (event: KeyboardEvent) => {
    if (!matchesKeys("Mod+F", event)) return;
    event.preventDefault();
    find("[type=search]")?.focus();
  };

  return (
    <Pane ref={root} onKeyDown={enterFilter}>
      <Toolbar>
        <SearchField
          label="Filter entities"
          data-tip="By name, id or component"
          value={filter}
          onChange={setFilter}
          onKeyDown={leaveFilter}
        />
        <Menu items={() => commandItems("Create")}>
          <IconButton icon={Plus} label="Create an entity" />
        </Menu>
      </Toolbar>
      <Faults />
      <Tree>
        {filter.trim() ? (
          <Empty icon={SearchX} title="Nothing matches" hint="Try a name, an id or a component." />
        ) : (
          <Empty
            icon={Shapes}
            title="This level is empty"
            hint="Create an entity with the + above, or drag a model in from Content."
          />
        )}
      </Tree>
      <Count />
    </Pane>
  );
}

/** The first match is listed below its ancestors, of which a file allows this many. */
const MOST_ANCESTORS = 256;

function Count(): ReactNode {
  const isFiltered = useStore(view, (state) => state.filter).trim() !== "";
  useStore(stage.state, (state) => state.revision);
  const { entities, matches } = stage.tree.counts();
  const all = `${entities.toLocaleString("en")} ${entities === 1 ? "entity" : "entities"}`;
  if (!isFiltered) return null;
  return (
    <p className="hierarchy-count" role="status">
      {matches.toLocaleString("en")} of {all}
    </p>
  );
}

function Faults(): ReactNode {
  const problems = useStore(stage.state, (state) => state.problems);
  if (problems.length === 0) return null;
  const isError = problems.some(({ severity }) => severity === "error");
  return (
    <Banner tone={isError ? "error" : "warning"} icon={TriangleAlert}>
      <span className="ui-ellipsis hierarchy-fill">
        {problems.length === 1 ? "1 problem" : `${problems.length} problems`}
      </span>
      <Popover
        label="Problems"
        className="hierarchy-problems"
        trigger={<Button look="quiet">Show</Button>}
      >
        <Reasons problems={problems} />
      </Popover>
    </Banner>
  );
}

/** It is mounted when it is asked for, and so has the project's latest word. */
function Reasons({ problems }: { problems: readonly Problem[] }): ReactNode {
  return <ProblemList problems={withReasons(problems)} />;
}

function Nothing(): ReactNode {
  const { status, shown, problems } = useStore(stage.state);
  const [first] = problems;
  if (status === "loading") {
    return (
      <div className="ui-empty">
        <Spinner label="Loading the level" />
      </div>
    );
  }
  if (status !== "broken") {
    return (
      <Empty icon={ListTree} title="No level is open" hint="Open one, or make a new one.">
        <Button onClick={() => runCommand("level.open")}>Open…</Button>
        <Button onClick={() => runCommand("level.new")}>New level…</Button>
      </Empty>
    );
  }
  if (shown === undefined) {
    return <Empty icon={FileWarning} title="The engine did not start" hint={first?.cause} />;
  }
  return (
    <Empty
      icon={FileWarning}
      title={`${nameOf(shown)} cannot be read`}
      hint="Its file is left as it is. It shows here as soon as it is mended."
    >
      <Button onClick={() => openFile(shown, { line: first?.line ?? 1, column: first?.column })}>
        Mend it as text
      </Button>
    </Empty>
  );
}
