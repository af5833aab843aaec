// The Content panel: the folders, the files of one, and the details of one of those.

import {
  ChevronRight,
  FolderOpen,
  FolderPlus,
  Grid2x2,
  Grid3x3,
  Import,
  PanelRight,
  Plus,
  SearchX,
  Square,
} from "lucide-react";
import { Fragment, type KeyboardEvent, type ReactNode, useMemo, useRef } from "react";
import { useStore } from "zustand";
import { project, runCommand } from "../../api/index.js";
import {
  Button,
  Divider,
  Empty,
  IconButton,
  Menu,
  matchesKeys,
  Pane,
  SearchField,
  Segmented,
  Select,
  Toolbar,
} from "../../ui/index.js";
import { CREATING, newFolder } from "./actions.js";
import { Details } from "./details.js";
import { Grid } from "./grid.js";
import { KINDS, type Kind, nameOf } from "./kinds.js";
import { type Browsing, browsing, currentFolder, enter, list, useFolders, view } from "./state.js";
import { folderTarget } from "./target.js";
import { above, Tree } from "./tree.js";
import "./content.css";

const FILTERS: { value: Browsing["filter"]; label: string }[] = [
  { value: "all", label: "All kinds" },
  ...Object.entries(KINDS)
    .filter(([kind]) => kind !== "folder")
    .map(([kind, { plural }]) => ({ value: kind as Kind, label: plural })),
];

const SIZES = [
  { value: "small", label: "Small tiles", icon: Grid3x3 },
  { value: "medium", label: "Medium tiles", icon: Grid2x2 },
  { value: "large", label: "Large tiles", icon: Square },
] as const;

export function ContentPanel(): ReactNode {
  const files = useStore(project.state, (state) => state.files);
  const { search, filter, chosen } = useStore(browsing);
  const { size, details } = useStore(view);
  const [folders, folder] = [useFolders(), currentFolder()];
  const items = useMemo(
    () => list(files, folder, search, filter),
    [files, folders, folder, search, filter],
  );
  const pane = useRef<HTMLDivElement>(null);
  const focus = (selector: string) => pane.current?.querySelector<HTMLElement>(selector)?.focus();

  const find = (event: KeyboardEvent) => {
    if (!matchesKeys("Mod+F", event)) return;
    event.preventDefault();
    focus("[type=search]");
  };
  const leaveSearch = (event: KeyboardEvent) => {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    browsing.setState({ chosen: items.slice(0, 1).map(({ path }) => path) });
    focus("[data-main]");
  };
  const paths = new Set(chosen);
  return (
    <Pane ref={pane} className="content" onKeyDown={find}>
      <Toolbar>
        <Menu items={() => ["content.import", "content.importFolder"]}>
          <Button icon={Import}>Import</Button>
        </Menu>
        <Menu
          items={() => [...CREATING, { label: "New folder…", icon: FolderPlus, run: newFolder }]}
        >
          <IconButton icon={Plus} label="New file" />
        </Menu>
        <Divider />
        <Crumbs folder={folder} />
        <SearchField
          label={folder ? `Search ${nameOf(folder)}` : "Search files"}
          aria-label="Search files"
          value={search}
          onChange={(search) => browsing.setState({ search })}
          onKeyDown={leaveSearch}
        />
        <Select
          label="Kind of file"
          value={filter}
          options={FILTERS}
          onChange={(filter) => browsing.setState({ filter })}
        />
        <Segmented
          label="Tile size"
          value={size}
          options={SIZES}
          onChange={(size) => view.setState({ size })}
        />
        <IconButton
          icon={PanelRight}
          label="Details"
          pressed={details}
          onClick={() => view.setState({ details: !details })}
        />
      </Toolbar>
      <div className="content-body">
        <Tree folder={folder} />
        <Grid folder={folder} items={items}>
          <Nothing folder={folder} isNarrowed={search.trim() !== "" || filter !== "all"} />
        </Grid>
        {details && <Details items={items.filter(({ path }) => paths.has(path))} />}
      </div>
    </Pane>
  );
}

function Crumbs({ folder }: { folder: string }): ReactNode {
  const name = useStore(project.state, (state) => state.name);
  return (
    <nav className="content-crumbs" aria-label="Path">
      {[...above(folder), folder].map((path) => (
        <Fragment key={path}>
          {path && <ChevronRight />}
          <button
            type="button"
            className="ui-ellipsis"
            aria-current={path === folder ? "location" : undefined}
            onClick={() => enter(path)}
            {...folderTarget(path)}
          >
            {nameOf(path) || name}
          </button>
        </Fragment>
      ))}
    </nav>
  );
}

function Nothing({ folder, isNarrowed }: { folder: string; isNarrowed: boolean }): ReactNode {
  if (!isNarrowed) {
    return (
      <Empty
        icon={FolderOpen}
        title="Nothing is here yet"
        hint="Drop models, images or whole folders on the window."
      >
        <Button onClick={() => runCommand("content.import")}>Import files…</Button>
      </Empty>
    );
  }
  return (
    <Empty icon={SearchX} title={`Nothing matches${folder && ` in ${nameOf(folder)}`}`}>
      {folder && (
        <Button onClick={() => view.setState({ folder: "" })}>Look in the whole project</Button>
      )}
      <Button onClick={() => browsing.setState({ search: "", filter: "all" })}>
        Show everything
      </Button>
    </Empty>
  );
}
