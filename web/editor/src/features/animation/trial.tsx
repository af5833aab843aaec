// Trying another model's clips on the subject, which changes nothing until they are kept.

import { ArrowLeftRight, Check, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useStore } from "zustand";
import { stage } from "../../api/index.js";
import { Button, IconButton, Picker, Popover } from "../../ui/index.js";
import type { Clip } from "./clips.js";
import { nameOf, useRiggedModels } from "./models.js";
import { player } from "./player.js";
import { tried } from "./studio.js";
import { addAnimator, type Subject } from "./subject.js";

export function Trial({ subject, clip }: { subject: Subject; clip?: Clip }): ReactNode {
  const source = useStore(tried);
  const [isOpen, setOpen] = useState(false);
  const { entity, animator, name } = subject;
  const choose = (path: string) => {
    setOpen(false);
    tried.setState(path, true);
    player.setState({ chosen: "" });
  };
  const keep = (entity: string) => {
    const edit = {
      op: "setField",
      entity,
      component: "Animator",
      field: "source",
      value: source,
    } as const;
    if (animator) void stage.edit(`Give ${name} the clips of ${nameOf(source)}`, [edit]);
    else addAnimator(subject, { source, start: clip?.name ?? "" });
    tried.setState("", true);
  };
  const trigger = (
    <Button icon={ArrowLeftRight} data-tip="Previews them on this model, and changes nothing">
      <span className="ui-ellipsis">{source ? nameOf(source) : "Try other clips…"}</span>
    </Button>
  );
  return (
    <footer className="animation-trial">
      <Popover
        label="Try the clips of another model"
        trigger={trigger}
        open={isOpen}
        onOpenChange={setOpen}
      >
        <Sources except={subject.model} onPick={choose} />
      </Popover>
      {source && entity !== undefined && (
        <IconButton
          icon={Check}
          label="Make it the Animator's source"
          onClick={() => keep(entity)}
        />
      )}
      {source && <IconButton icon={X} label="Stop trying these clips" onClick={() => choose("")} />}
    </footer>
  );
}

function Sources({ except, onPick }: { except: string; onPick(path: string): void }): ReactNode {
  const { models, waiting } = useRiggedModels();
  const choices = models
    .filter(({ path, clips }) => clips > 0 && path !== except)
    .map(({ path, clips, isHumanoid }) => ({
      id: path,
      label: nameOf(path),
      detail: `${clips} ${clips === 1 ? "clip" : "clips"}${isHumanoid ? ", humanoid" : ""}`,
    }));
  return (
    <>
      <Picker label="Find a model with clips" choices={choices} onPick={({ id }) => onPick(id)} />
      {waiting > 0 && <p className="animation-note">Looking at {waiting} more…</p>}
    </>
  );
}
