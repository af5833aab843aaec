// The clips, under the Animator or the file that each is in.

import { Diamond, Film, Scissors } from "lucide-react";
import { Fragment, type ReactNode, useState } from "react";
import { Badge, Empty, SearchField, Toolbar } from "../../ui/index.js";
import { type Clip, shortName } from "./clips.js";
import { useListing } from "./listing.js";
import { nameOf } from "./models.js";
import { player, togglePlaying } from "./player.js";
import type { Subject } from "./subject.js";
import { Trial } from "./trial.js";

export function ClipList(props: {
  subject: Subject;
  clips: readonly Clip[];
  clip?: Clip;
}): ReactNode {
  const { subject, clips, clip } = props;
  const [text, setText] = useState("");
  const shown = clips.filter(({ name }) => name.toLowerCase().includes(text.trim().toLowerCase()));
  const choose = (row: number) => player.setState({ chosen: shown[row].key });
  const { list, idOf } = useListing(shown.length, clip ? shown.indexOf(clip) : -1, choose);
  return (
    <aside className="animation-side">
      <Toolbar>
        <SearchField label="Find a clip" value={text} onChange={setText} />
      </Toolbar>
      {shown.length === 0 ? (
        <Empty
          icon={Film}
          title={text ? "No clip matches" : "No clips"}
          hint={!text && "It can play those of another model."}
        />
      ) : (
        <div className="animation-list" role="listbox" aria-label="Clips" data-main {...list}>
          {shown.map((it, row) => (
            <Fragment key={`${it.key}${row}`}>
              {it.file !== shown[row - 1]?.file && (
                <div className="animation-group" role="presentation" data-tip={it.file}>
                  <span className="ui-ellipsis">{nameOf(it.file) || "Animator"}</span>
                  {it.file && it.file !== subject.model && <Badge tone="info">retargeted</Badge>}
                </div>
              )}
              {/* biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the list has the keys */}
              <div
                id={idOf(row)}
                role="option"
                aria-label={it.name}
                aria-selected={it === clip}
                onClick={() => choose(row)}
                onDoubleClick={togglePlaying}
              >
                <span className="ui-ellipsis">{shortName(it.name)}</span>
                {isTrimmed(it) && <Scissors aria-label="Trimmed" />}
                {Boolean(it.declared?.markers.length) && <Diamond aria-label="Has markers" />}
                <small>
                  {it.duration === undefined ? "missing" : `${it.duration.toFixed(2)} s`}
                </small>
              </div>
            </Fragment>
          ))}
        </div>
      )}
      <Trial subject={subject} clip={clip} />
    </aside>
  );
}

function isTrimmed({ declared, origin }: Clip): boolean {
  return declared ? declared.start + declared.end > 0 : origin.isCut;
}
