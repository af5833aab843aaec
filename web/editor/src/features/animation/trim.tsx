// Trimming the chosen clip, and its markers. A file's clip is cut in its import settings, for every
// entity; one that an Animator declares is cut in that Animator.

import { Diamond, Plus, RotateCcw, Scissors, Settings2, Trash2, X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { type Fields, project, report } from "../../api/index.js";
import { FieldRows } from "../../forms/index.js";
import {
  askDialog,
  Button,
  IconButton,
  NumberField,
  Popover,
  Spacer,
  TextField,
} from "../../ui/index.js";
import { type Clip, keyOf, savedRange, shortName } from "./clips.js";
import { nameOf } from "./models.js";
import { FRAME, player, type Range, seek, time } from "./player.js";
import { Ruler } from "./ruler.js";
import { changeAnimator, fieldsOf, type Subject } from "./subject.js";
import { Transport } from "./transport.js";
import type { AnimatorClip, ClipOrigin, Marker } from "./types.js";

const round = (seconds: number): number => Number(seconds.toFixed(4));

export function Trimming(props: {
  subject: Subject;
  clip: Clip;
  clips: readonly Clip[];
}): ReactNode {
  const { subject, clip, clips } = props;
  const { declared, origin, file, name } = clip;
  const { length, range } = useStore(player);
  const setClip = (what: string, fields: Fields, clip = name) =>
    changeAnimator(subject.entity ?? "", 0, `${what} ${clip}`, { op: "setClip", clip, fields });
  const setMarkers = (markers: Marker[]) => setClip("Change the markers of", { markers });
  const asFields = ([start, end]: Range) => ({
    start: round(start),
    end: round(end) < round(length) ? round(end) : 0,
  });
  const trim = (next: Range) => {
    player.setState({ range: next });
    if (declared) void setClip("Trim", asFields(next));
  };
  const cut = (name: string, isNew: boolean) => {
    const [start, end] = range;
    return project.call("rig_cut_clip", {
      path: file,
      name,
      isNew,
      take: origin?.take,
      start,
      end,
    });
  };
  const saveAsNew = async () => {
    const isTaken = (text: string) =>
      clips.some((it) => it.file === file && shortName(it.name) === text);
    const answer = await askDialog({
      title: "Save the range as a new clip",
      label: "Name",
      action: "Save",
      check: (text) => (isTaken(text) ? "A clip has that name already." : undefined),
      hint: () => `It is kept in the import settings of ${nameOf(file)}.`,
    });
    if (answer && (await cut(answer, true))) player.setState({ chosen: keyOf(file, answer) });
  };
  // Only an Animator has markers, so a file's clip is declared there first.
  const addMarker = async () => {
    const { animator, model } = subject;
    // Markers are sent only for the name that is played, and `Armature|Walk` is mostly `Walk`.
    const played = JSON.stringify(animator).includes(JSON.stringify(name)) ? name : shortName(name);
    const own = animator?.clips.find((it) => it.name === played);
    const seconds = round(Math.max(time.getState() - (origin?.start ?? 0), 0));
    const markers = [...(own?.markers ?? []), { name: "marker", time: seconds }];
    const isAtHand = own || file === (animator?.source || model);
    if (await setClip("Add a marker to", { markers, ...(!isAtHand && { source: file }) }, played)) {
      player.setState({ chosen: keyOf("", played) });
    }
  };
  const saved = savedRange(clip, length);
  const isChanged = saved.some((seconds, side) => Math.abs(seconds - range[side]) > 1e-4);
  const least = Math.min(FRAME, length);
  const markers = declared?.markers ?? [];
  const isPart = origin && origin.take !== name;
  return (
    <div className="animation-deck">
      <Transport>
        {subject.animator && (
          <IconButton
            icon={Diamond}
            label="Add a marker at the playhead"
            disabled={!length}
            onClick={addMarker}
          />
        )}
        {declared && (
          <Popover
            label={`Settings of ${name}`}
            align="end"
            trigger={<IconButton icon={Settings2} label="Markers and settings" />}
          >
            <Declaration
              clip={declared}
              length={length}
              onSet={(fields) => setClip("Change", fields)}
            />
          </Popover>
        )}
      </Transport>
      <Ruler
        onTrim={trim}
        markers={markers}
        onMoveMarker={(at, seconds) =>
          setMarkers(markers.with(at, { ...markers[at], time: round(seconds) }))
        }
      />
      <div className="animation-bar animation-trim">
        <span>In</span>
        <NumberField
          label="In"
          unit="s"
          step={FRAME}
          min={0}
          max={range[1] - least}
          disabled={!length}
          value={Number(range[0].toFixed(3))}
          onPreview={(it) => seek(it ?? range[0])}
          onCommit={(it) => trim([it, range[1]])}
        />
        <span>Out</span>
        <NumberField
          label="Out"
          unit="s"
          step={FRAME}
          min={range[0] + least}
          max={length}
          disabled={!length}
          value={Number(range[1].toFixed(3))}
          onPreview={(it) => seek(it ?? range[1])}
          onCommit={(it) => trim([range[0], it])}
        />
        {origin && isChanged && (
          <IconButton icon={X} label="Give up this trim" onClick={() => trim(saved)} />
        )}
        {origin?.isCut && !isChanged && (
          <IconButton
            icon={isPart ? Trash2 : RotateCcw}
            label={isPart ? "Delete this clip" : "Restore the whole take"}
            onClick={() => project.call("rig_uncut_clip", { path: file, name }).catch(report)}
          />
        )}
        <Spacer />
        {declared ? (
          <Button
            icon={Trash2}
            look="quiet"
            data-tip="Takes its trim, markers and settings out of the Animator"
            onClick={() =>
              changeAnimator(subject.entity ?? "", 0, `Remove the clip ${name}`, {
                op: "forgetClip",
                clip: name,
              })
            }
          >
            Remove from Animator
          </Button>
        ) : (
          <>
            <Button icon={Plus} disabled={!length} onClick={() => saveAsNew().catch(report)}>
              New clip…
            </Button>
            <Button
              icon={Scissors}
              look={isChanged ? "primary" : "plain"}
              disabled={!isChanged}
              data-tip={`Trims it wherever ${nameOf(file)} is used. The file itself is not changed.`}
              onClick={() => cut(name, false).catch(report)}
            >
              Save trim
            </Button>
          </>
        )}
      </div>
      {origin && shiftsTimes(subject, origin, range) && (
        <p className="animation-note" data-tone="warning">
          The Animator has markers or a trim on this clip. They count from its start, and will
          shift.
        </p>
      )}
    </div>
  );
}

function shiftsTimes({ animator }: Subject, origin: ClipOrigin, [start]: Range): boolean {
  const isOnIt = (it: AnimatorClip) => shortName(it.take || it.name) === shortName(origin.name);
  const hasTimes = (it: AnimatorClip) => it.markers.length + it.start + it.end > 0;
  return Math.abs(start - origin.start) > 1e-4 && !!animator?.clips.filter(isOnIt).some(hasTimes);
}

function Declaration(props: {
  clip: AnimatorClip;
  length: number;
  onSet(fields: Fields): void;
}): ReactNode {
  const { clip, length, onSet } = props;
  const { markers } = clip;
  const set = (at: number, part: Partial<Pick<Marker, "name" | "time">>) =>
    onSet({ markers: markers.with(at, { ...markers[at], ...part }) });
  return (
    <div className="animation-form animation-declaration">
      <FieldRows
        fields={fieldsOf("clips", ["speed", "rootMotion", "inPlace"])}
        values={clip}
        onCommit={(field, value) => onSet({ [field]: value })}
      />
      <h4>Markers</h4>
      {markers.length === 0 && <p>A marker sends an AnimationMarker event when it is passed.</p>}
      {markers.map(({ name, time }, at) => (
        <div key={at} className="animation-line">
          <TextField
            label={`Name of marker ${at + 1}`}
            value={name}
            onCommit={(name) => set(at, { name })}
          />
          <NumberField
            label={`Time of marker ${at + 1}`}
            unit="s"
            min={0}
            max={length}
            step={FRAME}
            value={time}
            onCommit={(time) => set(at, { time: round(time) })}
          />
          <IconButton
            icon={X}
            label={`Delete marker ${at + 1}`}
            onClick={() => onSet({ markers: markers.toSpliced(at, 1) })}
          />
        </div>
      ))}
    </div>
  );
}
