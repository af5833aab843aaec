// Project settings: project.json, but for its input map.

import { FileCode, Gamepad2, Settings } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import {
  commands,
  openFile,
  panels,
  project,
  report,
  showPanel,
  useReading,
} from "../../api/index.js";
import {
  Button,
  Pane,
  ProblemList,
  Row,
  Scroll,
  Select,
  TextField,
  useDraft,
} from "../../ui/index.js";
import { type Overrides, Tiers } from "./tiers.js";
import "./settings.css";

interface Values {
  name: string;
  note?: string;
  startLevel: string;
  actions: string[];
  quality?: Overrides;
}

export function install(): void {
  const [title, icon] = ["Project settings", Settings];
  panels.register({ id: "settings", title, icon, component: Form, place: "centre", closed: true });
  const run = () => showPanel("settings");
  const keys = ["Mod+,"];
  commands.register({
    id: "file.settings",
    title,
    group: "File",
    section: "project",
    icon,
    keys,
    run,
  });
}

function set(values: Partial<Values>): void {
  project.call("project_settings_set", values).catch(report);
}

function Form(): ReactNode {
  const { reply, problems } = useReading<Values>("project_settings_get", "project.json");
  return (
    <Pane>
      <Scroll>
        <div className="settings">
          <h2>Project settings</h2>
          <p>
            These are kept in <code>project.json</code>. Each change is saved at once, and can be
            undone.
          </p>
          {problems && <ProblemList problems={problems} />}
          {reply && <Fields {...reply} />}
          {reply && <Tiers overrides={reply.quality} onPatch={(quality) => set({ quality })} />}
          <footer>
            <Button icon={FileCode} onClick={() => openFile("project.json", { line: 1 })}>
              Open as text
            </Button>
          </footer>
        </div>
      </Scroll>
    </Pane>
  );
}

function Fields({ name, note = "", startLevel, actions }: Values): ReactNode {
  const files = useStore(project.state, (state) => state.files);
  const draft = useDraft((text) => set({ note: text }));
  return (
    <>
      <Row label="Name" tip="The title of the game's page.">
        <TextField label="Name" value={name} onCommit={(text) => set({ name: text })} />
      </Row>
      <Row
        label="Start level"
        tip="Where the game begins. The editor plays the level that it shows."
      >
        <Select
          label="Start level"
          value={startLevel}
          options={files.filter((path) => path.endsWith(".level.json"))}
          onChange={(path) => set({ startLevel: path })}
        />
      </Row>
      <Row label="Note">
        <textarea
          className="ui-field"
          aria-label="Note"
          placeholder="For people and agents. The game does not read it."
          rows={4}
          value={draft.text ?? note}
          onChange={(event) => draft.set(event.target.value)}
          onBlur={() => draft.finish(true)}
        />
      </Row>
      <Row label="Actions">
        <span className="ui-ellipsis ui-soft">{actions.join(", ")}</span>
        <span className="ui-spacer" />
        <Button icon={Gamepad2} onClick={() => showPanel("input")}>
          Input map
        </Button>
      </Row>
    </>
  );
}
