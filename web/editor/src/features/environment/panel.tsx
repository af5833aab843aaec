// The Environment panel. Its forms are those of the Inspector, for the components that are drawn.

import { CloudSun, Crosshair, type LucideIcon, Sun, SunMoon } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { type Json, selection, showPanel, stage } from "../../api/index.js";
import { FieldRows, isSame, LiveBanner, words } from "../../forms/index.js";
import { Button, Empty, IconButton, Pane, Scroll, Section } from "../../ui/index.js";
import { SunDial } from "./dial.js";
import { lookOf, PRESET_PARTS, PRESETS, type Preset } from "./presets.js";
import {
  commitLook,
  defaultsOf,
  type Part,
  previewLook,
  readScenery,
  type Scenery,
} from "./scenery.js";

export function EnvironmentPanel(): ReactNode {
  const { shown, status } = useStore(stage.state);
  useEffect(() => () => previewLook(undefined), []);
  const isPrefab = shown?.endsWith(".prefab.json");
  const scenery = status === "ready" && !isPrefab ? readScenery() : undefined;
  if (!scenery) {
    const title = status === "loading" ? "Loading…" : "No level is shown";
    const hint =
      status === "broken"
        ? "This file has errors. Mend them first."
        : "The sky and the sun belong to a level. Open one from the Content panel.";
    return <Empty icon={CloudSun} title={title} hint={status !== "loading" && hint} />;
  }
  return (
    <Pane>
      <LiveBanner />
      <Scroll key={shown}>
        {!hasDay(scenery) && (
          <fieldset className="environment-presets" aria-label="Presets">
            {PRESETS.map((preset) => (
              <PresetButton key={preset.name} preset={preset} scenery={scenery} />
            ))}
          </fieldset>
        )}
        <PartSection title="Sun" icon={Sun} part="Sun" scenery={scenery}>
          {!hasDay(scenery) && (
            <SunDial sun={scenery.Sun.values} sky={scenery.Environment.values} />
          )}
        </PartSection>
        <PartSection title="Sky and air" icon={CloudSun} part="Environment" scenery={scenery} />
        {hasDay(scenery) ? (
          <PartSection title="Day cycle" icon={SunMoon} part="DayCycle" scenery={scenery} />
        ) : (
          <Button className="environment-add" icon={SunMoon} onClick={addDay}>
            Add a day cycle
          </Button>
        )}
      </Scroll>
    </Pane>
  );
}

const hasDay = (scenery: Scenery) => scenery.DayCycle.entity !== undefined;

function addDay(): void {
  const components = { DayCycle: {} };
  void stage.edit("Add a day cycle", [{ op: "create", name: "Day cycle", components }]);
}

function PresetButton({ preset, scenery }: { preset: Preset; scenery: Scenery }): ReactNode {
  const look = lookOf(preset, scenery);
  const isShown = PRESET_PARTS.every((part) =>
    Object.entries(look[part]).every(([field, value]) =>
      isSame(value, scenery[part].values[field]),
    ),
  );
  const { skyColor, horizonColor, groundColor } = look.Environment;
  const height = 66 - 0.65 * (look.Sun.elevationDegrees as number);
  const sun = `radial-gradient(circle at 66% ${height}%, ${look.Sun.color} 3px, transparent 6px)`;
  const sky = `linear-gradient(${skyColor}, ${horizonColor} 72%, ${groundColor} 74%)`;
  return (
    <button
      type="button"
      aria-pressed={isShown}
      onClick={() => commitLook(`Set the environment to ${preset.name.toLowerCase()}`, look)}
    >
      <i style={{ background: `${sun}, ${sky}` }} />
      {preset.name}
    </button>
  );
}

interface PartProps {
  title: string;
  icon: LucideIcon;
  part: Part;
  scenery: Scenery;
  children?: ReactNode;
}

function PartSection({ title, icon, part, scenery, children }: PartProps): ReactNode {
  const { schema, entity, values } = scenery[part];
  const set = (verb: string, field: string, value: Json) => {
    const name = `${verb} ${words(field).toLowerCase()} of the ${words(part).toLowerCase()}`;
    commitLook(name, { [part]: { [field]: value } });
  };
  // The hour decides how high the sun is.
  const fields = schema.fields.filter(
    ({ name }) => name !== "elevationDegrees" || !hasDay(scenery),
  );
  const select = entity !== undefined && (
    <IconButton
      icon={Crosshair}
      label={`Select the entity that has the ${part}`}
      onClick={() => {
        selection.set([entity]);
        showPanel("inspector");
      }}
    />
  );
  return (
    <Section title={title} icon={icon} actions={select}>
      {children}
      <FieldRows
        fields={fields}
        values={values}
        onPreview={(field, value) =>
          previewLook(value === undefined ? undefined : { [part]: { [field]: value } })
        }
        onCommit={(field, value) => set("Set", field, value)}
        onReset={(field) => set("Reset", field, defaultsOf(schema)[field])}
      />
    </Section>
  );
}
