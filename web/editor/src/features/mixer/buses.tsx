// A strip for each bus, and beside them the voice limit and the ducking.

import { Plus, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import type { Json } from "../../api/index.js";
import { Button, IconButton, Section, Select } from "../../ui/index.js";
import { listening, monitor, status } from "./desk.js";
import { Fader } from "./fader.js";
import {
  type AudioFiles,
  amend,
  busNames,
  fieldsOf,
  fileOf,
  type Item,
  itemsOf,
  MIXER,
  nameOf,
  USUAL_BUSES,
  usesOf,
} from "./files.js";
import { add, askName, ItemForm, only, remove } from "./form.js";

export function Buses({ all }: { all: AudioFiles }): ReactNode {
  const names = busNames(all);
  const addBus = async () => {
    const name = await askName("New bus", names);
    if (name) await add(MIXER, `the bus ${name}`, "buses", { name });
  };
  const addDuck = () => add(MIXER, "ducking", "ducking", {});
  return (
    <div className="mixer-view">
      <div className="mixer-strips">
        {names.map((name) => (
          <Strip key={name} all={all} name={name} />
        ))}
        <IconButton className="mixer-add" icon={Plus} label="Add a bus" onClick={addBus} />
      </div>
      <div className="mixer-column mixer-side">
        <div className="mixer-form">
          <ItemForm
            all={all}
            item={fileOf(all, MIXER)}
            title="the mixer"
            fields={only(all.forms.mixer, "voices")}
          />
        </div>
        {itemsOf(all, [MIXER], "ducking").map((item) => {
          const title = `${item.values.bus} under ${item.values.under}`;
          const drop = () => remove(item, `the ducking of ${title}`);
          const actions = (
            <IconButton icon={Trash2} label={`Stop ducking ${title}`} onClick={drop} />
          );
          return (
            <Section key={item.at} title={`Duck ${title}`} actions={actions}>
              <ItemForm
                all={all}
                item={item}
                title="ducking"
                fields={fieldsOf(all.forms.mixer, "ducking")}
              />
            </Section>
          );
        })}
        <footer>
          <Button icon={Plus} data-tip="Turn one bus down while another sounds" onClick={addDuck}>
            Ducking
          </Button>
        </footer>
      </div>
    </div>
  );
}

function declared(all: AudioFiles, name: string): Item | undefined {
  return itemsOf(all, [MIXER], "buses").find((bus) => nameOf(bus) === name);
}

/** A usual bus is in the file only once something about it has been changed. */
function setBus(name: string, field: string, value: Json): Promise<unknown> {
  return amend(MIXER, `Set ${field} of the bus ${name}`, (now) => {
    const at = declared(now, name)?.at;
    if (at) return [{ op: "set", at: `${at}/${field}`, value }];
    return [{ op: "insert", at: "/buses/-", value: { name, [field]: value } }];
  });
}

function Strip({ all, name }: { all: AudioFiles; name: string }): ReactNode {
  const item = declared(all, name);
  const heard = useStore(listening, ({ buses }) => buses[name]);
  const isDucked = useStore(status, ({ buses }) =>
    buses.some((it) => it.name === name && it.duck < 1),
  );
  const commit = async (volume: number) => {
    await setBus(name, "volume", volume);
    if (listening.getState().buses[name]?.volume === volume) monitor(name, { volume: undefined });
  };
  const toggle = (key: "isMuted" | "isSolo", verb: string) => (
    <button
      type="button"
      aria-label={`${verb} ${name}`}
      aria-pressed={heard?.[key] ?? false}
      data-tone={key === "isMuted" ? "error" : "warning"}
      data-tip={`${verb}, in the editor only`}
      onClick={() => monitor(name, { [key]: !heard?.[key] })}
    >
      {verb[0]}
    </button>
  );
  const drop = (bus: Item) => {
    monitor(name, { isMuted: false, isSolo: false });
    remove(bus, `the bus ${name}`);
  };
  const isUsed = usesOf(all, ["bus", "under", "parent"], name).length > 0;
  return (
    <fieldset className="mixer-strip" aria-label={`Bus ${name}`} data-master={name === "master"}>
      <header>
        <strong className="ui-ellipsis">{name}</strong>
        {item && !USUAL_BUSES.includes(name) && !isUsed && (
          <IconButton icon={X} label={`Delete the bus ${name}`} onClick={() => drop(item)} />
        )}
      </header>
      <Fader
        bus={name}
        volume={heard?.volume ?? (item?.values.volume as number | undefined) ?? 1}
        onPreview={(volume) => monitor(name, { volume })}
        onCommit={commit}
      >
        {isDucked && <small>ducked</small>}
        {toggle("isMuted", "Mute")}
        {toggle("isSolo", "Solo")}
      </Fader>
      {name === "master" ? (
        <span className="mixer-out">speakers</span>
      ) : (
        <Select
          label={`Parent of ${name}`}
          value={(item?.values.parent as string | undefined) ?? "master"}
          options={busNames(all).filter((it) => it !== name)}
          onChange={(parent) => setBus(name, "parent", parent)}
        />
      )}
    </fieldset>
  );
}
