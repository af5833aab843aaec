// A piece: its grid, a lane for each layer with its notes drawn, and the chosen layer's form.

import { Music4, Play, Plus, Square, Trash2, Volume2, VolumeX } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { stage } from "../../api/index.js";
import { Button, Empty, IconButton, Select, Spacer } from "../../ui/index.js";
import { type Lane, lanesOf, listening, status } from "./desk.js";
import {
  type AudioFiles,
  amend,
  fieldsOf,
  fileOf,
  type Item,
  itemsOf,
  nameOf,
  pathsOf,
  pieceOf,
  soundsOf,
} from "./files.js";
import { add, askName, ItemForm, remove, without } from "./form.js";

/** The lanes show the longest layer once, but no more beats than this at a time. */
const MOST_BEATS = 64;

export function Music({ all }: { all: AudioFiles }): ReactNode {
  const paths = pathsOf(all, "music");
  const [chosen, choose] = useState<string>();
  const path = paths.find((it) => it === chosen) ?? paths.at(0);
  const addPiece = async () => {
    const name = await askName("New piece", paths.map(pieceOf));
    if (!name) return;
    const first = { op: "set", at: "/autoplay", value: paths.length === 0 } as const;
    await amend(`audio/${name}.music.json`, `Add the piece ${name}`, [first]);
    choose(`audio/${name}.music.json`);
  };
  if (!path) {
    const hint =
      "A piece has a tempo and a scale, and layers that play the game's sounds as notes.";
    return (
      <Empty icon={Music4} title="No music" hint={hint}>
        <Button icon={Plus} onClick={addPiece}>
          Piece
        </Button>
      </Empty>
    );
  }
  const piece = pieceOf(path);
  const options = paths.map((value) => ({ value, label: pieceOf(value) }));
  return (
    <div className="mixer-view">
      <div className="mixer-column mixer-form mixer-grid">
        <header>
          <Preview piece={piece} />
          <Select label="Piece" value={path} options={options} onChange={choose} />
          <IconButton icon={Plus} label="Add a piece" onClick={addPiece} />
        </header>
        <ItemForm
          all={all}
          item={fileOf(all, path)}
          title={piece}
          fields={without(all.forms.music, "layers")}
        />
      </div>
      <Layers key={path} all={all} path={path} />
    </div>
  );
}

function Preview({ piece }: { piece: string }): ReactNode {
  const isOn = useStore(listening, (now) => now.piece === piece);
  const isEditing = useStore(stage.state, ({ mode }) => mode === "edit");
  return (
    <IconButton
      icon={isOn ? Square : Play}
      label={isEditing ? "Listen to the piece" : "The game has the music while it plays"}
      pressed={isOn}
      disabled={!isEditing}
      onClick={() => listening.setState({ piece: isOn ? undefined : piece })}
    />
  );
}

function Layers({ all, path }: { all: AudioFiles; path: string }): ReactNode {
  const [piece, layers] = [pieceOf(path), itemsOf(all, [path], "layers")];
  const [chosen, choose] = useState<string>();
  const layer = layers.find((it) => nameOf(it) === chosen) ?? layers.at(0);
  const [lanes, setLanes] = useState<Lane[]>([]);
  useEffect(() => setLanes(all.definitions[path] ? lanesOf(pieceOf(path)) : []), [all, path]);
  const bar = fileOf(all, path).values.beatsPerBar as number;
  const longest = Math.min(Math.max(bar, ...lanes.map((lane) => lane.beats)), MOST_BEATS);
  const span = Math.ceil(longest / bar) * bar;
  const sound = soundsOf(all).map(nameOf).at(0);
  const addLayer = async () => {
    const name = await askName("New layer", layers.map(nameOf));
    if (!name || !sound) return;
    await add(path, `the layer ${name}`, "layers", { name, sound, notes: "0 . 2 . 3 . 2 ." });
    choose(name);
  };
  return (
    <>
      <div className="mixer-column mixer-lanes" style={{ "--bars": span / bar } as object}>
        {layers.map((item, at) => (
          <LaneRow
            key={nameOf(item)}
            {...{ piece, item, span, choose }}
            lane={lanes.at(at)}
            isChosen={item === layer}
          />
        ))}
        <footer>
          <Button icon={Plus} disabled={!sound} onClick={addLayer}>
            Layer
          </Button>
          {!sound && <span className="ui-soft">Add a sound first.</span>}
        </footer>
      </div>
      {layer && (
        <div className="mixer-column mixer-form mixer-side">
          <header>
            <strong className="ui-ellipsis">{nameOf(layer)}</strong>
            <Spacer />
            <IconButton
              icon={Trash2}
              label={`Delete ${nameOf(layer)}`}
              onClick={() => remove(layer, `the layer ${nameOf(layer)}`)}
            />
          </header>
          <ItemForm
            all={all}
            item={layer}
            title={`the layer ${nameOf(layer)}`}
            fields={without(fieldsOf(all.forms.music, "layers"), "name")}
          />
        </div>
      )}
    </>
  );
}

interface LaneProps {
  piece: string;
  item: Item;
  lane: Lane | undefined;
  /** How many beats are shown. */
  span: number;
  isChosen: boolean;
  choose(name: string): void;
}

function LaneRow({ piece, item, lane, span, isChosen, choose }: LaneProps): ReactNode {
  const name = nameOf(item);
  const isOut = useStore(status, (now) => now.piece === piece && !now.layers.includes(name));
  const page = useStore(status, (now) => (now.piece === piece ? Math.floor(now.beats / span) : 0));
  const resting = useStore(listening, (now) => now.resting);
  const isResting = resting.includes(name);
  const toggle = () =>
    listening.setState({
      resting: isResting ? resting.filter((it) => it !== name) : [...resting, name],
    });
  return (
    <div className="mixer-entry mixer-lane" data-chosen={isChosen} data-out={isOut}>
      <IconButton
        icon={isResting ? VolumeX : Volume2}
        label={`${isResting ? "Include" : "Leave out"} ${name} when listening here`}
        onClick={toggle}
      />
      <button type="button" aria-pressed={isChosen} onClick={() => choose(name)}>
        <span className="ui-ellipsis">{name}</span>
        <span className="mixer-roll">
          {lane && <Notes lane={lane} from={page * span} span={span} />}
          <Playhead piece={piece} span={span} />
        </span>
      </button>
    </div>
  );
}

function Notes({ lane, from, span }: { lane: Lane; from: number; span: number }): ReactNode {
  const pitches = lane.notes.map(([, , note]) => note);
  const [low, high] = [Math.min(...pitches), Math.max(...pitches)];
  const line = (beat: number, beats: number, note: number) => {
    const height = high > low ? (high - note) / (high - low) : 0.5;
    return `M${beat - from} ${height}h${Math.max(beats - span / 300, beats / 2)}`;
  };
  const drawn = (isLoud: boolean) => {
    let path = "";
    for (let start = from - (from % lane.beats); start < from + span; start += lane.beats) {
      for (const [beat, beats, note, volume] of lane.notes) {
        if (volume >= 1 === isLoud) path += line(start + beat, beats, note);
      }
    }
    return path;
  };
  return (
    <svg viewBox={`0 -0.25 ${span} 1.5`} preserveAspectRatio="none" aria-hidden="true">
      <path d={lane.beats > 0 ? drawn(true) : `M0 0.5h${span}`} />
      {lane.beats > 0 && <path d={drawn(false)} opacity={0.45} />}
    </svg>
  );
}

function Playhead({ piece, span }: { piece: string; span: number }): ReactNode {
  const beats = useStore(status, (now) => (now.piece === piece ? now.beats : undefined));
  return beats !== undefined && <i style={{ left: `${(100 * (beats % span)) / span}%` }} />;
}
