// The humanoid map: which bone of the model plays each role when clips are retargeted.

import { Crosshair, RotateCcw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { createStore, useStore } from "zustand";
import { project, report } from "../../api/index.js";
import { words } from "../../forms/index.js";
import {
  Badge,
  Button,
  IconButton,
  Picker,
  Popover,
  ProblemList,
  Scroll,
  Section,
  Spacer,
  Toolbar,
} from "../../ui/index.js";
import { bones } from "./picture.js";
import type { Cast } from "./studio.js";
import type { Joint, Role } from "./types.js";

/** The role that the next click on the skeleton fills. */
export const aiming = createStore<string>(() => "");

const GROUPS: [title: string, roles: RegExp][] = [
  ["Body", /^(?!left|right)/],
  ["Arms", /(Shoulder|Arm|Hand)$/],
  ["Legs", /(Leg|Foot|Toes)$/],
  ["Fingers", /\d$/],
];

/** "" leaves the role out. With no `node` it is guessed, and with no `bone` all are. */
export function mapBone(path: string, bone?: string, node?: string): void {
  aiming.setState("", true);
  project.call("rig_map_bone", { path, bone, node }).catch(report);
}

export function Roles({ cast, children }: { cast: Cast; children: ReactNode }): ReactNode {
  const { roles = [], misfits = [] } = cast.files.get(cast.model) ?? {};
  const [open, setOpen] = useState<Record<string, boolean>>({ Fingers: false });
  const missing = roles.filter(({ isRequired, node }) => isRequired && !node).length;
  const isHumanoid = cast.joints.some(({ role }) => role);
  return (
    <aside className="animation-side" data-wide>
      <Toolbar>
        {isHumanoid ? (
          <Badge tone="success">Humanoid</Badge>
        ) : (
          <Badge tone="error">{missing > 0 ? `${missing} required missing` : "No humanoid"}</Badge>
        )}
        <Spacer />
        <Button
          icon={RotateCcw}
          look="quiet"
          disabled={!roles.some(({ isSet }) => isSet)}
          onClick={() => mapBone(cast.model)}
        >
          Reset to the guess
        </Button>
      </Toolbar>
      {missing === 0 && <ProblemList problems={misfits.filter(({ code }) => code === "T0416")} />}
      <Scroll onPointerLeave={() => bones.setState({ hovered: undefined })}>
        {missing > 0 && (
          <p className="animation-note">
            Give each missing role a bone, and it can play the clips of any humanoid.
          </p>
        )}
        {GROUPS.map(([title, pattern]) => (
          <Section
            key={title}
            title={title}
            open={open[title] ?? true}
            onToggle={(isOpen) => setOpen({ ...open, [title]: isOpen })}
          >
            {roles
              .filter(({ bone }) => pattern.test(bone))
              .map((role) => (
                <RoleRow key={role.bone} role={role} model={cast.model} joints={cast.joints} />
              ))}
          </Section>
        ))}
      </Scroll>
      {children}
    </aside>
  );
}

function RoleRow({
  role,
  model,
  joints,
}: {
  role: Role;
  model: string;
  joints: readonly Joint[];
}): ReactNode {
  const { bone, node, guess, isSet, isRequired } = role;
  const label = words(bone);
  const [isOpen, setOpen] = useState(false);
  const at = joints.findIndex(({ name }) => name === node);
  const isLit = useStore(bones, ({ hovered, picked }) => at >= 0 && (hovered ?? picked) === at);
  const isAiming = useStore(aiming) === bone;
  const light = () => bones.setState({ hovered: at < 0 ? undefined : at });
  const choices = () => {
    const names = [...new Set(joints.map(({ name }) => name))].filter(Boolean);
    const detail = (name: string) => (name === guess ? "the guess" : undefined);
    return [
      { id: "", label: "None" },
      ...names.map((id) => ({ id, label: id, detail: detail(id) })),
    ];
  };
  const trigger = (
    <button
      type="button"
      className="ui-field ui-ellipsis"
      aria-label={`${label}: ${node ?? (isRequired ? "missing" : "none")}`}
      data-tip={
        isSet ? `Set by hand. The guess is ${guess ?? "none"}.` : node && `${node}, guessed`
      }
      data-lack={node ? undefined : isRequired ? "missing" : "none"}
      onFocus={light}
    >
      {node?.replace(/^.*:(?=.)/, "") ?? (isRequired ? "Missing" : "None")}
    </button>
  );
  return (
    <div
      className="animation-role"
      data-set={isSet || undefined}
      data-lit={isLit || undefined}
      onPointerEnter={light}
    >
      <span className="ui-ellipsis">{label}</span>
      <Popover label={`Bone for ${label}`} trigger={trigger} open={isOpen} onOpenChange={setOpen}>
        {isOpen && (
          <Picker
            label="Find a bone"
            choices={choices()}
            onPick={({ id }) => {
              setOpen(false);
              mapBone(model, bone, id);
            }}
          />
        )}
      </Popover>
      {isSet && (
        <IconButton
          icon={RotateCcw}
          label={`Guess ${label} again`}
          onClick={() => mapBone(model, bone)}
        />
      )}
      <IconButton
        icon={Crosshair}
        label={`Pick ${label} on the skeleton`}
        tabIndex={-1}
        pressed={isAiming}
        onClick={() => aiming.setState(isAiming ? "" : bone, true)}
      />
    </div>
  );
}
