// What the panel says when there is nothing to show, or nothing that the tool can do.

import {
  FileCode,
  FileX,
  FolderOpen,
  Map as Level,
  PersonStanding,
  Plus,
  Shapes,
} from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { openFile, project, runCommand, selection, stage } from "../../api/index.js";
import { Button, commandItems, Empty, Menu, ProblemList, Spinner } from "../../ui/index.js";
import { moment, settings } from "./settings.js";

export function Status(): ReactNode {
  const status = useStore(stage.state, (now) => now.status);
  const isBare = useStore(
    stage.state,
    ({ status, mode }) =>
      status === "ready" && mode === "edit" && stage.tree.counts().entities === 0,
  );
  if (status === "broken") return <Broken />;
  if (status === "empty") return <NoLevel />;
  if (status === "loading") {
    return (
      <div className="viewport-loading viewport-glass">
        <Spinner label="Loading the level" /> Loading…
      </div>
    );
  }
  if (!isBare) return null;
  return (
    <div className="viewport-bare viewport-glass">
      <Empty
        icon={Shapes}
        title="This level is empty"
        hint="Add a player to have something to play at once, or drag a model or a prefab here from Content."
      >
        <Button look="primary" icon={PersonStanding} onClick={() => runCommand("create.player")}>
          Add a player
        </Button>
        <Menu items={() => commandItems("Create")}>
          <Button icon={Plus}>Something else</Button>
        </Menu>
      </Empty>
    </div>
  );
}

function Broken(): ReactNode {
  const { shown, problems } = useStore(stage.state);
  const first = problems.find(({ file }) => file);
  const file = first?.file ?? shown;
  return (
    <div className="viewport-cover">
      <div>
        <Empty
          icon={FileX}
          title={shown ? `${shown} cannot be read` : "The viewport cannot start"}
          hint={
            shown && "The editor leaves the file as it is, and shows it again once it is mended."
          }
        >
          {file && (
            <Button
              look="primary"
              icon={FileCode}
              onClick={() => openFile(file, { line: 1, ...first })}
            >
              {first?.line ? `Open at line ${first.line}` : "Open the file"}
            </Button>
          )}
        </Empty>
        <ProblemList problems={problems} />
      </div>
    </div>
  );
}

function NoLevel(): ReactNode {
  const start = useStore(project.state, ({ files, startLevel }) =>
    files.includes(startLevel) ? startLevel : files.find((path) => path.endsWith(".level.json")),
  );
  return (
    <div className="viewport-cover">
      <Empty
        icon={Level}
        title="No level is open"
        hint="Double-click a level or a prefab in Content, or make one from the File menu."
      >
        {start && (
          <Button look="primary" icon={FolderOpen} onClick={() => openFile(start)}>
            Open {start}
          </Button>
        )}
      </Empty>
    </div>
  );
}

/** Says why a selection has no handles. */
export function Hint(): ReactNode {
  const hasNone = useStore(moment, ({ overlay }) => overlay?.marks === null);
  const tool = useStore(settings, (now) => now.tool);
  const active = useStore(selection.ids, (ids) => ids.at(-1));
  if (!hasNone || tool === "select" || active === undefined) return null;
  const components = stage.entity(active)?.components ?? {};
  const hint =
    tool === "collider"
      ? components.Collider
        ? "This collider takes its shape from the mesh, so it has no handles."
        : "The selection has no Collider to resize."
      : components.CameraRig
        ? "Its CameraRig places this camera. Change the rig's fields to move it."
        : !components.Transform && "The selection has no Transform, so it has no place to move.";
  return hint && <p className="viewport-hint viewport-glass">{hint}</p>;
}
