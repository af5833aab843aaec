// The bars over the picture: the tools, how they work, and what is shown.

import { Box, ChevronDown, Eye, Focus, Globe, Magnet, Mouse, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { runCommand } from "../../api/index.js";
import {
  Button,
  Checkbox,
  commandItems,
  Divider,
  formatKeys,
  IconButton,
  Menu,
  NumberField,
  Popover,
  Row,
} from "../../ui/index.js";
import { LAYERS, TOOL_BUTTONS } from "./commands.js";
import { FLY_SPEEDS } from "./flight.js";
import { QualityMenu } from "./quality.js";
import { type Settings, settings } from "./settings.js";

const CONTROLS = [
  ["Orbit", `Middle drag, or ${formatKeys("Alt")} and drag`],
  ["Pan", `The same with ${formatKeys("Shift")}`],
  ["Zoom", "Wheel, or pinch"],
  ["Fly", "Hold the right button: W A S D, Q E"],
  ["Trackpad", `Scroll with ${formatKeys("Alt")} to orbit, ${formatKeys("Shift")} to pan`],
  ["Select", `Click or drag a box; ${formatKeys("Shift")} adds, ${formatKeys("Mod")} toggles`],
  ["Snap", `Hold ${formatKeys("Mod")} while you drag`],
  ["Nudge", "Arrows, Page Up and Page Down"],
];

export function Toolbar(): ReactNode {
  const { tool, space: chosen, snaps } = useStore(settings);
  const hasOwnAxes = tool === "scale" || tool === "collider";
  const space = hasOwnAxes ? "local" : chosen;
  return (
    <div className="viewport-bars">
      <fieldset className="viewport-glass" aria-label="Tools">
        {TOOL_BUTTONS.map(({ value, ...button }) => (
          <IconButton
            key={value}
            {...button}
            pressed={tool === value}
            onClick={() => runCommand(`tool.${value}`)}
          />
        ))}
      </fieldset>
      <fieldset className="viewport-glass" aria-label="Axes and snapping">
        <Button
          look="quiet"
          className="viewport-space"
          disabled={hasOwnAxes}
          icon={space === "world" ? Globe : Box}
          data-tip={
            space === "world" ? "Change to the entity's axes" : "Change to the world's axes"
          }
          data-keys="X"
          onClick={() => runCommand("tool.space")}
        >
          {space === "world" ? "World" : "Local"}
        </Button>
        <Divider />
        <IconButton
          icon={Magnet}
          label="Snapping"
          keys="Y"
          pressed={snaps}
          onClick={() => runCommand("tool.snap")}
        />
        <Popover
          label="Snapping steps"
          className="viewport-popover"
          trigger={
            <IconButton icon={ChevronDown} label="Snapping steps" className="viewport-more" />
          }
        >
          <Setting name="moveStep" label="Move step" unit="m" min={0.001} max={1000} step={0.25} />
          <Setting name="rotateStep" label="Rotate step" unit="°" min={0.1} max={180} step={5} />
          <Setting name="scaleStep" label="Scale step" unit="×" min={0.01} max={10} step={0.05} />
        </Popover>
      </fieldset>
      <fieldset className="viewport-glass" aria-label="View">
        <Menu items={() => commandItems("Create")}>
          <IconButton icon={Plus} label="Create in the view" />
        </Menu>
        <IconButton
          icon={Focus}
          label="Frame selection"
          keys="F"
          onClick={() => runCommand("view.frame")}
        />
        <Popover
          label="Overlays"
          className="viewport-layers"
          trigger={<IconButton icon={Eye} label="Overlays" />}
        >
          <Layers />
        </Popover>
        <QualityMenu />
        <Popover
          label="Controls"
          className="viewport-popover viewport-controls"
          trigger={<IconButton icon={Mouse} label="Controls" />}
        >
          {CONTROLS.map(([label, how]) => (
            <Row key={label} label={label}>
              {how}
            </Row>
          ))}
          <Setting name="flySpeed" label="Fly speed" unit="m/s" {...FLY_SPEEDS} step={1} />
        </Popover>
      </fieldset>
    </div>
  );
}

function Layers(): ReactNode {
  const now = useStore(settings);
  return LAYERS.map((layer) => {
    const label = layer[0].toUpperCase() + layer.slice(1);
    return (
      <Checkbox
        key={layer}
        label={label}
        checked={now[layer]}
        onChange={() => runCommand(`view.${layer}`)}
      >
        {label}
      </Checkbox>
    );
  });
}

interface SettingProps {
  name: Extract<keyof Settings, `${string}Step` | "flySpeed">;
  label: string;
  unit: string;
  min: number;
  max: number;
  step: number;
}

function Setting({ name, ...field }: SettingProps): ReactNode {
  const value = useStore(settings, (now) => now[name]);
  return (
    <Row label={field.label}>
      <NumberField
        {...field}
        value={value}
        onCommit={(next) => settings.setState({ [name]: next })}
      />
    </Row>
  );
}
