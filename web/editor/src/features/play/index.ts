// Play: its commands, its buttons in the top bar, and the timeline.

import { download } from "@trefoil/runtime/internal";
import { Download, History, ListChecks, Pause, Pin, Play, Square, StepForward } from "lucide-react";
import {
  bars,
  commands,
  notify,
  panels,
  play,
  problemsOf,
  project,
  Refused,
  runCommand,
  selection,
  stage,
} from "../../api/index.js";
import { PlayBar } from "./bar.js";
import { offerChanges } from "./keeping.js";
import { showRefusal } from "./refusal.js";
import { Timeline } from "./timeline.js";
import "./play.css";

const mode = () => stage.state.getState().mode;
const isLive = () => mode() !== "edit";

function canStart(): boolean {
  const { status } = stage.state.getState();
  return !isLive() && !play.state.getState().isStarting && status !== "empty";
}

async function start(paused: boolean): Promise<void> {
  // It would otherwise start by itself, whenever the server came back.
  if (project.state.getState().link !== "open") {
    return notify(
      "warning",
      "Play needs the server",
      "Press it again when the page has reconnected.",
    );
  }
  await runCommand("code.saveAll");
  try {
    await play.start({ paused });
  } catch (thrown) {
    if (!(thrown instanceof Refused)) throw thrown;
    await showRefusal(problemsOf(thrown));
  }
}

async function stop(): Promise<void> {
  const wasEdited = play.state.getState().marks.some(({ kind }) => kind === "edit");
  play.stop();
  if (wasEdited && stage.state.getState().status === "broken") {
    const detail = 'Mend its file, and then choose "Keep changes" in the Play menu.';
    notify("warning", "The level cannot take your changes yet", detail);
  }
  const changes = play.changes();
  if (changes.length > 0) await offerChanges(changes);
}

function holdValues(): void {
  play.holdValues(selection.get());
  notify("success", "The present values are noted", "When you stop, you can choose which to keep.");
}

function exportReplay(): void {
  download(`${project.state.getState().name || "game"}.replay`, play.recording());
}

export function install(): void {
  const [group, everywhere] = ["Play", true];
  const run = { group, section: "run", everywhere };
  commands.register(
    {
      ...run,
      id: "play.start",
      title: "Play",
      icon: Play,
      keys: ["Mod+P", "F5"],
      enabled: canStart,
      run: () => start(false),
    },
    {
      ...run,
      id: "play.pause",
      get title() {
        return mode() === "paused" ? "Resume" : "Pause";
      },
      icon: Pause,
      keys: ["F8"],
      enabled: isLive,
      run: () => (mode() === "paused" ? play.resume() : play.pause()),
    },
    {
      ...run,
      id: "play.step",
      get title() {
        return isLive() ? "Step one tick" : "Play, paused at the start";
      },
      icon: StepForward,
      keys: ["F9"],
      enabled: () => isLive() || canStart(),
      run() {
        if (!isLive()) return start(true);
        play.pause();
        return play.step();
      },
    },
    {
      ...run,
      id: "play.stop",
      title: "Stop",
      icon: Square,
      keys: ["Mod+P", "F5"],
      enabled: isLive,
      run: stop,
    },
    {
      id: "play.hold",
      title: "Keep the selection's present values",
      group,
      section: "keep",
      icon: Pin,
      keys: ["K"],
      enabled: () => isLive() && selection.get().length > 0,
      run: holdValues,
    },
    {
      id: "play.changes",
      title: "Keep changes from the last Play…",
      group,
      section: "keep",
      icon: ListChecks,
      enabled: () => play.changes().length > 0,
      run: () => offerChanges(play.changes()),
    },
    {
      id: "play.export",
      title: "Export the replay",
      group,
      section: "replay",
      icon: Download,
      enabled: () => play.state.getState().end > 0,
      run: exportReplay,
    },
  );
  bars.register({ id: "play", place: "top-centre", component: PlayBar });
  panels.register({
    id: "timeline",
    title: "Timeline",
    icon: History,
    component: Timeline,
    place: "bottom",
  });
  stage.state.subscribe((now, before) => {
    if (now.mode !== before.mode) document.documentElement.dataset.mode = now.mode;
  });
}
