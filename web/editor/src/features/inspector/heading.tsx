// The top of the Inspector: what is shown, by its name, its id and its note.

import {
  Copy,
  Diamond,
  EllipsisVertical,
  Layers,
  Map as MapIcon,
  Package,
  StickyNote,
} from "lucide-react";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { type Inspected, notify, report, stage } from "../../api/index.js";
import { TextArea } from "../../forms/index.js";
import { IconButton, Menu, TextField } from "../../ui/index.js";
import { InstanceStrip } from "./instance.js";

async function copyText(text: string): Promise<void> {
  await navigator.clipboard.writeText(text);
  notify("success", "Copied.", text);
}

interface NamingProps {
  icon: ReactNode;
  /** Without it, it is the file that is named. */
  entity?: string;
  /** An id or a path. */
  address: string;
  name: string;
  note: string;
  canRename: boolean;
  canAnnotate: boolean;
  children?: ReactNode;
}

function Naming(props: NamingProps): ReactNode {
  const { entity, address, name, note, canAnnotate } = props;
  const title = name || address;
  const [wantsNote, setWantsNote] = useState(false);
  const header = useRef<HTMLElement>(null);
  useEffect(() => {
    if (wantsNote) header.current?.querySelector("textarea")?.focus();
  }, [wantsNote]);
  const showsNote = note !== "" || (canAnnotate && (wantsNote || entity === undefined));
  return (
    <header className="inspector-heading" ref={header}>
      <div>
        {props.icon}
        <TextField
          label="Name"
          placeholder="No name"
          value={name}
          disabled={!props.canRename}
          onCommit={(name) => stage.edit(`Rename ${title}`, [{ op: "rename", entity, name }])}
        />
        {props.children}
      </div>
      <div>
        <code className="ui-ellipsis" data-tip={address}>
          {address}
        </code>
        {canAnnotate && !showsNote && (
          <IconButton icon={StickyNote} label="Add a note" onClick={() => setWantsNote(true)} />
        )}
        <IconButton
          icon={Copy}
          label={entity === undefined ? "Copy the path" : "Copy the id"}
          onClick={() => copyText(address).catch(report)}
        />
      </div>
      {showsNote && (
        <TextArea
          label="Note"
          placeholder="A note for people and agents"
          value={note}
          disabled={!canAnnotate}
          onCommit={(note) => stage.edit(`Note on ${title}`, [{ op: "annotate", entity, note }])}
        />
      )}
    </header>
  );
}

function EntityMenu(): ReactNode {
  return (
    <Menu align="end" items={() => ["inspector.addComponent", "prefab.make"]}>
      <IconButton icon={EllipsisVertical} label="Entity menu" data-tip={undefined} />
    </Menu>
  );
}

export function EntityHeading(props: { entity: Inspected; isLive: boolean }): ReactNode {
  const { entity, isLive } = props;
  const isOwn = entity.instance === undefined;
  return (
    <>
      <Naming
        icon={entity.prefab || !isOwn ? <Package data-tone="info" /> : <Diamond />}
        entity={entity.id}
        address={entity.id}
        name={entity.name}
        note={entity.note}
        canRename={isOwn || isLive}
        canAnnotate={isOwn && !isLive}
      >
        <EntityMenu />
      </Naming>
      <InstanceStrip entity={entity} isLive={isLive} />
    </>
  );
}

export function CrowdHeading({ count }: { count: number }): ReactNode {
  return (
    <header className="inspector-heading">
      <div>
        <Layers />
        <strong>{count.toLocaleString("en")} entities</strong>
        <EntityMenu />
      </div>
    </header>
  );
}

export function FileHeading({ path, isLive }: { path: string; isLive: boolean }): ReactNode {
  const { name = "", note = "" } = stage.heading() ?? {};
  return (
    <Naming
      icon={path.endsWith(".prefab.json") ? <Package data-tone="info" /> : <MapIcon />}
      address={path}
      name={name}
      note={note}
      canRename={!isLive}
      canAnnotate={!isLive}
    />
  );
}
