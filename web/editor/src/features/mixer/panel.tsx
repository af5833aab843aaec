// The panel's frame: its three views, the count of voices and the MIDI output.

import { AudioLines, Cable, Plus } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { midiOutputs } from "../../../../runtime/src/audio/midi.js";
import { notify, preference, project, report } from "../../api/index.js";
import {
  Button,
  Empty,
  Pane,
  ProblemList,
  Segmented,
  Select,
  Spacer,
  Spinner,
  Toolbar,
} from "../../ui/index.js";
import { Buses } from "./buses.js";
import { listening, openDesk, status } from "./desk.js";
import { type AudioFiles, amend, fileOf, files, MIXER, readFiles } from "./files.js";
import { Music } from "./music.js";
import { Sounds } from "./sounds.js";

const VIEWS = [
  { value: "buses", label: "Buses" },
  { value: "sounds", label: "Sounds" },
  { value: "music", label: "Music" },
] as const;

const shown = preference("mixer", { view: "buses" as (typeof VIEWS)[number]["value"] });

export function MixerPanel(): ReactNode {
  const all = useStore(files);
  const { view } = useStore(shown);
  const problems = useStore(project.state, (state) => state.problems);
  const faults = problems.filter(({ file }) => file?.startsWith("audio/"));
  useEffect(() => {
    const read = () => void readFiles().catch(report);
    const endings = [openDesk(), project.onRestock(read), project.onResync(read)];
    read();
    return () => {
      for (const end of endings) end();
    };
  }, []);

  if (!all) return <Spinner label="Reading the audio files" />;
  if (Object.keys(all.definitions).length === 0 && faults.length === 0) return <Silent />;
  const View = { buses: Buses, sounds: Sounds, music: Music }[view] ?? Buses;
  return (
    <Pane className="mixer">
      <Toolbar>
        <Segmented
          label="View"
          value={view}
          options={VIEWS}
          onChange={(view) => shown.setState({ view })}
        />
        <Spacer />
        <Voices all={all} />
        <Midi />
      </Toolbar>
      {faults.length > 0 && <ProblemList problems={faults} />}
      <View all={all} />
    </Pane>
  );
}

function Silent(): ReactNode {
  const begin = () => {
    const tones = [{ wave: "triangle", slide: 9, glide: 0.12 }];
    shown.setState({ view: "sounds" });
    void amend("audio/main.sounds.json", "Add sound", [
      { op: "insert", at: "/sounds/-", value: { name: "jump", tones } },
      { op: "insert", at: "/triggers/-", value: { event: "Jumped", sound: "jump" } },
    ]);
  };
  const hint = "Start with a jump from the built-in synth. Sounds and music are kept in audio/.";
  return (
    <Empty icon={AudioLines} title="This game has no sound yet" hint={hint}>
      <Button look="primary" icon={Plus} onClick={begin}>
        Add sound
      </Button>
    </Empty>
  );
}

function Voices({ all }: { all: AudioFiles }): ReactNode {
  const voices = useStore(status, (now) => now.voices);
  const limit = fileOf(all, MIXER).values.voices as number;
  return (
    <output
      className="mixer-voices"
      aria-label="Voices in use"
      aria-live="off"
      data-full={voices >= limit}
    >
      <i style={{ "--share": voices / limit } as object} />
      {voices} / {limit} voices
    </output>
  );
}

function Midi(): ReactNode {
  const chosen = useStore(listening, ({ port }) => port);
  const [ports, setPorts] = useState(chosen ? [chosen] : []);
  const find = async () => {
    const found = await midiOutputs();
    if (found.length === 0)
      notify("info", "There is no MIDI output", "Plug one in, and ask again.");
    setPorts(found);
  };
  const options = ports.map(({ id, name }) => ({ value: id, label: name ?? id }));
  return (
    <>
      {ports.length > 0 && (
        <Select
          label="MIDI output"
          value={chosen?.id ?? ""}
          options={[{ value: "", label: "No MIDI output" }, ...options]}
          onChange={(id) => listening.setState({ port: ports.find((port) => port.id === id) })}
        />
      )}
      <Button
        look="quiet"
        icon={Cable}
        data-tip="Look for MIDI outputs, to send the notes and the clock to"
        onClick={() => find().catch(report)}
      >
        MIDI
      </Button>
    </>
  );
}
