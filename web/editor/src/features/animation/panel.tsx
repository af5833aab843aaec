// The panel: its subject, and one of four views of that.

import { ChevronLeft, Plus, Workflow } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useMemo } from "react";
import { useStore } from "zustand";
import {
  Button,
  Empty,
  IconButton,
  Pane,
  ProblemList,
  Segmented,
  Spacer,
  Spinner,
  Toolbar,
} from "../../ui/index.js";
import { Chooser } from "./chooser.js";
import { clipsOf, restingClip } from "./clips.js";
import { MachineView } from "./machine/index.js";
import { nameOf } from "./models.js";
import { bones } from "./picture.js";
import { HOME, options, orbit, player, time } from "./player.js";
import { type Cast, isLoading, tried, useCast, useReview } from "./studio.js";
import { addAnimator, type Subject, useSubject, wanted } from "./subject.js";
import { Theatre } from "./theatre.js";

const VIEWS = [
  { value: "clips", label: "Clips" },
  { value: "states", label: "States" },
  { value: "skeleton", label: "Skeleton" },
  { value: "retarget", label: "Retarget" },
] as const;

let lastModel: string | undefined;

export function AnimationPanel(): ReactNode {
  const subject = useSubject();
  const cast = useCast(subject);
  const model = subject?.model;
  useEffect(() => {
    if (!model || model === lastModel) return;
    lastModel = model;
    tried.setState("", true);
    orbit.setState(HOME);
    time.setState(0, true);
    bones.setState({}, true);
  }, [model]);
  const isStill = cast && !cast.moves && cast.problems.length === 0;
  return (
    <Pane className="animation" onKeyDown={keepEntity}>
      {!subject || isStill ? (
        <Chooser reason={subject && `${subject.name} has no skeleton or clips.`} />
      ) : cast?.moves ? (
        <Views subject={subject} cast={cast} />
      ) : (
        <>
          <Heading subject={subject} />
          <ProblemList problems={cast?.problems ?? []} />
        </>
      )}
    </Pane>
  );
}

/** Here Delete means a state or nothing, and never the entity that is selected. */
function keepEntity(event: KeyboardEvent): void {
  const isTyping = event.target instanceof Element && event.target.matches("input, textarea");
  if (!isTyping && (event.key === "Delete" || event.key === "Backspace")) event.preventDefault();
}

function Heading({ subject, children }: { subject: Subject; children?: ReactNode }): ReactNode {
  const { name, entity, model } = subject;
  return (
    <Toolbar className="animation-heading">
      <IconButton
        icon={ChevronLeft}
        label="Choose another"
        onClick={() => wanted.setState({ isChoosing: true }, true)}
      />
      <strong className="ui-ellipsis">{name}</strong>
      <span className="ui-ellipsis ui-soft">{entity === undefined ? "" : nameOf(model)}</span>
      {useStore(isLoading) && <Spinner label="Loading" />}
      <Spacer />
      {children}
    </Toolbar>
  );
}

function Views({ subject, cast }: { subject: Subject; cast: Cast }): ReactNode {
  const view = useStore(options, (state) => state.view);
  const [chosen, source] = [useStore(player, (state) => state.chosen), useStore(tried)];
  const review = useReview(subject, cast);
  const clips = useMemo(() => clipsOf(subject, cast, review), [subject, cast, review]);
  const clip =
    clips.find(({ key }) => key === chosen) ??
    restingClip(clips.filter(({ file }) => file === source && source)) ??
    restingClip(clips);
  const { entity, animator } = subject;
  const offer = entity !== undefined && !animator && (
    <Button
      icon={Plus}
      look="primary"
      data-tip={clip && `It starts with ${clip.name}`}
      onClick={() =>
        addAnimator(subject, {
          start: clip?.name ?? "",
          source: clip && clip.file !== subject.model ? clip.file : "",
        })
      }
    >
      Add an Animator
    </Button>
  );
  return (
    <>
      <Heading subject={subject}>
        {view !== "states" && offer}
        <Segmented
          label="View"
          value={view}
          options={VIEWS}
          onChange={(view) => options.setState({ view })}
        />
      </Heading>
      {view !== "states" ? (
        <Theatre view={view} subject={subject} cast={cast} clips={clips} clip={clip} />
      ) : entity !== undefined && animator ? (
        <MachineView
          key={entity}
          entity={entity}
          animator={animator}
          prefab={subject.prefab}
          review={review}
        />
      ) : (
        <Empty
          icon={Workflow}
          title={offer ? `${subject.name} has no Animator` : "A state machine belongs to an entity"}
          hint={
            offer
              ? "An Animator plays the model's clips, and goes from one to another as the game changes."
              : "Drag this model from Content into the level, and select it there."
          }
        >
          {offer}
        </Empty>
      )}
    </>
  );
}
