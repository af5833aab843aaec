// A model's import settings and suggestions. Both go into the settings file beside it.

import type { ReactNode } from "react";
import { useStore } from "zustand";
import { type Json, notify, type Problem, project, Refused, report } from "../../api/index.js";
import { Button, Checkbox, NumberField, Row, Select, TextField } from "../../ui/index.js";
import { warnOf } from "./actions.js";
import { OFFERS } from "./facts.js";
import { nameOf } from "./kinds.js";
import type { Asset, Imported, Settings } from "./replies.js";

const COLLIDERS = ["none", "auto", "box", "hull", "parts", "mesh"];
/** A prefab was left as it is, though the settings have changed. */
const PREFAB_KEPT = "T0466";

/** Imports it again where it is, which also writes any prefab that its settings ask for. */
async function reimport(asset: Asset, name: string, how: object): Promise<void> {
  const done = await project.call<Imported>("assets_import_all", {
    sources: [asset.path],
    name,
    ...how,
  });
  if (done.failures[0]) throw new Refused(done.failures[0].errors);
  const [{ prefab, warnings }] = done.assets;
  if (prefab && done.files?.some(({ path }) => path === prefab))
    notify("success", `Made ${prefab}`);
  warnOfPrefab(warnings);
}

function warnOfPrefab(warnings: readonly Problem[]): void {
  const remedy = "Change its Collider, or delete it and choose Make a prefab here.";
  warnOf(warnings.filter(({ code }) => code === PREFAB_KEPT).map((it) => ({ ...it, remedy })));
}

/** Changes a setting, and says so if the model's prefab no longer fits it. */
async function configure({ path }: Asset, set: object): Promise<void> {
  await project.call("assets_configure", { path, set });
  const trial = { sources: [path], dryRun: true };
  const { assets } = await project.call<Imported>("assets_import_all", trial);
  warnOfPrefab(assets.flatMap(({ warnings }) => warnings));
}

export function Suggestions({ asset }: { asset: Asset }): ReactNode {
  const accept = (kind: string) =>
    reimport(asset, `${OFFERS[kind]}: ${nameOf(asset.path)}`, { accept: [kind] }).catch(report);
  return asset.suggestions.map(({ kind, message }) => (
    <div key={kind} className="content-suggestion">
      <p>{message}</p>
      {kind in OFFERS && <Button onClick={() => accept(kind)}>{OFFERS[kind]}</Button>}
    </div>
  ));
}

export function ImportSettings({
  asset,
  settings,
}: {
  asset: Asset;
  settings: Settings;
}): ReactNode {
  const files = useStore(project.state, (state) => state.files);
  const images = files.filter((path) => /\.(png|jpe?g|webp|ktx2|tga|bmp)$/i.test(path));
  const set = (key: keyof Settings, value: Json) =>
    configure(asset, { [key]: value }).catch(report);
  const makePrefab = () =>
    reimport(asset, `Make a prefab of ${nameOf(asset.path)}`, { set: { prefab: true } }).catch(
      report,
    );
  const angle = (key: "turnDegrees" | "tiltDegrees", label: string, tip: string) => (
    <Row label={label} tip={tip}>
      <NumberField
        label={label}
        value={settings[key]}
        min={-360}
        max={360}
        unit="°"
        onCommit={(it) => set(key, it)}
      />
    </Row>
  );
  const flag = (key: "baseAtOrigin" | "flatShading" | "compressTextures", label: string) => (
    <Checkbox label={label} checked={settings[key]} onChange={(it) => set(key, it)}>
      {label}
    </Checkbox>
  );
  return (
    <>
      <Row label="Scale" tip="A factor on its size">
        <NumberField
          label="Scale"
          value={settings.scale}
          min={1e-6}
          max={1e6}
          step={0.1}
          onCommit={(it) => set("scale", it)}
        />
      </Row>
      {angle("turnDegrees", "Turn", "About Y, anticlockwise from above")}
      {angle("tiltDegrees", "Tilt", "About X. −90 stands up a model that was saved with Z up")}
      <Row label="Detail levels" tip="How many simpler versions are drawn in the distance">
        <Select
          label="Detail levels"
          value={`${settings.lods}`}
          options={["0", "1", "2", "3"]}
          onChange={(it) => set("lods", Number(it))}
        />
      </Row>
      <Row label="Atlas" tip="An image that colours the whole model">
        <Select
          label="Atlas"
          value={settings.atlas ?? ""}
          options={[{ value: "", label: "none" }, ...images]}
          onChange={(it) => set("atlas", it || null)}
        />
      </Row>
      <Row
        label="Hide"
        tip="Meshes or nodes to leave out, with commas between. * stands for any text"
      >
        <TextField
          label="Hide"
          value={settings.hide.join(", ")}
          onCommit={(text) =>
            set(
              "hide",
              text
                .split(",")
                .map((it) => it.trim())
                .filter(Boolean),
            )
          }
        />
      </Row>
      <Row label="Collider" tip="What a new prefab of it collides as">
        <Select
          label="Collider"
          value={settings.collider}
          options={COLLIDERS}
          onChange={(it) => set("collider", it)}
        />
      </Row>
      {flag("baseAtOrigin", "Move its base to the origin")}
      {flag("flatShading", "Flat shading")}
      {flag("compressTextures", "Compress the textures")}
      {!files.includes(asset.prefab ?? "") && <Button onClick={makePrefab}>Make a prefab</Button>}
    </>
  );
}
