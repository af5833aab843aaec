// The named sounds: a list to audition from, the chosen one's form, and what plays and changes it.

import { AudioLines, FileCode, Play, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "zustand";
import { type Fields, openFile } from "../../api/index.js";
import { Button, Empty, IconButton, Section, Spacer } from "../../ui/index.js";
import { audition, status } from "./desk.js";
import {
  type AudioFiles,
  amend,
  fieldsOf,
  type Item,
  nameOf,
  pathsOf,
  soundsOf,
  usesOf,
} from "./files.js";
import { add, askName, ItemForm, only, remove, without } from "./form.js";

export function Sounds({ all }: { all: AudioFiles }): ReactNode {
  const sounds = soundsOf(all);
  const [chosen, choose] = useState<string>();
  const sound = sounds.find((it) => nameOf(it) === chosen) ?? sounds.at(0);
  const addSound = async () => {
    const name = await askName("New sound", sounds.map(nameOf));
    if (!name) return;
    const path = sound?.path ?? pathsOf(all, "sounds").at(0) ?? "audio/main.sounds.json";
    await add(path, `the sound ${name}`, "sounds", { name, tones: [{ wave: "triangle" }] });
    choose(name);
  };
  const adder = (
    <Button icon={Plus} onClick={addSound}>
      Sound
    </Button>
  );
  if (!sound) {
    return (
      <Empty
        icon={AudioLines}
        title="No named sounds"
        hint="A sound is a file, or a patch of the synth."
      >
        {adder}
      </Empty>
    );
  }
  return (
    <div className="mixer-view">
      <div className="mixer-column mixer-list">
        {sounds.map((item) => (
          <Entry key={nameOf(item)} item={item} isChosen={item === sound} choose={choose} />
        ))}
        <footer>{adder}</footer>
      </div>
      <Details key={nameOf(sound)} all={all} sound={sound} />
    </div>
  );
}

function Entry(props: { item: Item; isChosen: boolean; choose(name: string): void }): ReactNode {
  const name = nameOf(props.item);
  const isSounding = useStore(status, ({ sounding }) => sounding.includes(name));
  return (
    <div className="mixer-entry" data-chosen={props.isChosen} data-sounding={isSounding}>
      <IconButton icon={Play} label={`Audition ${name}`} onClick={() => audition(name)} />
      <button type="button" aria-pressed={props.isChosen} onClick={() => props.choose(name)}>
        <span className="ui-ellipsis">{name}</span>
        <small>{props.item.values.bus as string}</small>
      </button>
    </div>
  );
}

function Details({ all, sound }: { all: AudioFiles; sound: Item }): ReactNode {
  const [name, fields] = [nameOf(sound), fieldsOf(all.forms.sounds, "sounds")];
  const uses = usesOf(all, ["sound"], name);
  const addTrigger = () =>
    add(sound.path, `a trigger of ${name}`, "triggers", { event: "Jumped", sound: name });
  const addControl = () => {
    const field = "CharacterController.velocity.level";
    return add(sound.path, `a control of ${name}`, "controls", {
      sound: name,
      field,
      from: [0, 6],
    });
  };
  return (
    <>
      <div className="mixer-column mixer-form">
        <header>
          <strong className="ui-ellipsis">{name}</strong>
          <Spacer />
          <IconButton
            icon={FileCode}
            label={`Open ${sound.path}`}
            onClick={() => openFile(sound.path, { line: 1 })}
          />
          <IconButton
            icon={Trash2}
            label={uses.length > 0 ? `${name} is in use` : `Delete ${name}`}
            disabled={uses.length > 0}
            onClick={() => remove(sound, `the sound ${name}`)}
          />
        </header>
        <ItemForm
          all={all}
          item={sound}
          title={name}
          fields={without(fields, "name", "files", "tones")}
        />
      </div>
      <Parts all={all} sound={sound} />
      <div className="mixer-column">
        {uses.map((use) => (
          <Use key={`${use.path}${use.at}`} all={all} use={use} />
        ))}
        <footer>
          <Button icon={Plus} data-tip="Play it on an event or a marker" onClick={addTrigger}>
            Trigger
          </Button>
          <Button
            icon={Plus}
            data-tip="Make its volume, pitch or filter follow a field"
            onClick={addControl}
          >
            Control
          </Button>
        </footer>
      </div>
    </>
  );
}

/** What a sound is made of. */
function Parts({ all, sound }: { all: AudioFiles; sound: Item }): ReactNode {
  const { path, at } = sound;
  const [name, fields] = [nameOf(sound), fieldsOf(all.forms.sounds, "sounds")];
  const title = `a tone of ${name}`;
  const addTone = () =>
    amend(path, `Add ${title}`, [{ op: "insert", at: `${at}/tones/-`, value: {} }]);
  return (
    <div className="mixer-column">
      {(sound.values.tones as Fields[]).map((values, index) => {
        const [item, label] = [{ path, at: `${at}/tones/${index}`, values }, `Tone ${index + 1}`];
        const actions = (
          <IconButton icon={Trash2} label={`Delete ${label}`} onClick={() => remove(item, title)} />
        );
        return (
          <Section key={item.at} title={`${label}: ${values.wave}`} actions={actions}>
            <ItemForm all={all} item={item} title={title} fields={fieldsOf(fields, "tones")} />
          </Section>
        );
      })}
      <div className="mixer-form">
        <ItemForm all={all} item={sound} title={name} fields={only(fields, "files")} />
      </div>
      <footer>
        <Button icon={Plus} data-tip="Add an oscillator" onClick={addTone}>
          Tone
        </Button>
      </footer>
    </div>
  );
}

function Use({ all, use }: { all: AudioFiles; use: Item }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [list, { event, marker, rises, parameter, field, name }] = [
    use.at.split("/")[1],
    use.values,
  ];
  if (list === "layers") return <p className="mixer-note">Played by the layer {name as string}</p>;
  const cause = event ? `On ${event}` : marker ? `On the marker ${marker}` : `When ${rises} rises`;
  const [noun, title] =
    list === "controls" ? ["control", `Its ${parameter} follows ${field}`] : ["trigger", cause];
  const what = `a ${noun} of ${use.values.sound}`;
  const actions = (
    <IconButton icon={Trash2} label={`Delete this ${noun}`} onClick={() => remove(use, what)} />
  );
  return (
    <Section title={title} open={isOpen} onToggle={setOpen} actions={actions}>
      <ItemForm
        all={all}
        item={use}
        title={what}
        fields={without(fieldsOf(all.forms.sounds, list), "sound")}
      />
    </Section>
  );
}
