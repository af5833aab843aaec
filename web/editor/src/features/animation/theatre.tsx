// The views that have the picture: a list beside it, and the transport below.

import { type KeyboardEvent, type ReactNode, useEffect } from "react";
import { useStore } from "zustand";
import { words } from "../../forms/index.js";
import { ProblemList, Select } from "../../ui/index.js";
import { BoneTree } from "./bone-tree.js";
import { ClipList } from "./clip-list.js";
import { type Clip, shortName } from "./clips.js";
import { nameOf } from "./models.js";
import { Picture } from "./picture.js";
import { player, stepFrames, togglePlaying } from "./player.js";
import { aiming, mapBone, Roles } from "./roles.js";
import { Ruler } from "./ruler.js";
import type { Cast } from "./studio.js";
import type { Subject } from "./subject.js";
import { Transport, useReel } from "./transport.js";
import { Trial } from "./trial.js";
import { Trimming } from "./trim.js";
import "./deck.css";

export interface TheatreProps {
  view: "clips" | "skeleton" | "retarget";
  subject: Subject;
  cast: Cast;
  clips: readonly Clip[];
  clip: Clip | undefined;
}

export function Theatre({ view, subject, cast, clips, clip }: TheatreProps): ReactNode {
  useReel(clip, cast);
  const problem = useStore(player, (state) => state.problem);
  const role = useStore(aiming);
  useEffect(() => (view === "retarget" ? () => aiming.setState("", true) : undefined), [view]);
  const misfits = [...cast.files.values()]
    .flatMap((it) => it.misfits)
    .filter((it) => it.code !== "T0416");
  const problems = [...cast.problems, ...(problem ? [problem] : []), ...misfits];
  const choices = clips.map(({ key, name, file }) => ({
    value: key,
    label:
      file && file !== subject.model ? `${shortName(name)} (${nameOf(file)})` : shortName(name),
  }));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of what is in it
    <div className="animation-body" onKeyDown={onKeyDown}>
      {view === "clips" && <ClipList subject={subject} clips={clips} clip={clip} />}
      {view === "skeleton" && <BoneTree joints={cast.joints} />}
      {view === "retarget" && (
        <Roles cast={cast}>
          <Trial subject={subject} clip={clip} />
        </Roles>
      )}
      <div className="animation-main">
        <Picture
          joints={cast.joints}
          needsSkeleton={view !== "clips"}
          onPick={role ? ({ name }) => mapBone(cast.model, role, name) : undefined}
        >
          {role && (
            <p className="animation-prompt" role="status">
              Click the joint for <b>{words(role)}</b>. Escape gives up.
            </p>
          )}
          {problems.length > 0 && (
            <div className="animation-problems">
              <ProblemList problems={problems} />
            </div>
          )}
        </Picture>
        {view === "clips" && clip && <Trimming subject={subject} clip={clip} clips={clips} />}
        {view !== "clips" && clip && (
          <div className="animation-deck">
            <Transport>
              <span className="animation-choice">
                <Select
                  label="Clip"
                  value={clip.key}
                  options={choices}
                  onChange={(chosen) => player.setState({ chosen })}
                />
              </span>
            </Transport>
            <Ruler />
          </div>
        )}
      </div>
    </div>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  const { key, target, currentTarget, ctrlKey, metaKey } = event;
  // A popover's keys come here too, though it is elsewhere on the page.
  if (!(target instanceof Element) || !currentTarget.contains(target) || ctrlKey || metaKey) return;
  if (target.matches("input, select") || (key === " " && target.matches("button"))) return;
  if (key === " ") togglePlaying();
  else if (key === "," || key === ".") stepFrames(key === "," ? -1 : 1);
  else if (key === "Escape" && aiming.getState()) aiming.setState("", true);
  else return;
  event.preventDefault();
}
