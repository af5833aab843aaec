// One file or folder in the grid.

import { CircleAlert } from "lucide-react";
import { Fragment, type MouseEvent, type ReactNode } from "react";
import { draggable } from "../../api/index.js";
import { open } from "./actions.js";
import { type Item, KINDS, nameOf, splitName } from "./kinds.js";
import { folderTarget } from "./target.js";
import { useThumbnail } from "./thumbnails.js";

export interface TileProps {
  item: Item;
  id: string;
  isChosen: boolean;
  isActive: boolean;
  onChoose(event: MouseEvent): void;
}

export function Tile({ item, id, isChosen, isActive, onChoose }: TileProps): ReactNode {
  const { path, kind } = item;
  const { url, problem } = useThumbnail(item) ?? {};
  const Icon = KINDS[kind].icon;
  const [stem, ending] = splitName(item);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the grid has the keyboard.
    <div
      id={id}
      role="option"
      className="content-tile"
      aria-label={nameOf(path)}
      aria-selected={isChosen}
      data-active={isActive || undefined}
      data-kind={kind}
      data-path={path}
      data-tip={problem ? `${path}: ${problem.cause}` : path}
      onClick={onChoose}
      onContextMenu={(event) => isChosen || onChoose(event)}
      onDoubleClick={() => open(item)}
      {...draggable(() => ({ type: "file", path }))}
      {...(kind === "folder" && folderTarget(path))}
    >
      <span className="content-picture">
        {url ? <img src={url} alt="" draggable={false} /> : <Icon />}
        {url && kind === "prefab" && <Icon className="content-mark" />}
        {problem && <CircleAlert className="content-mark" data-tone="error" />}
      </span>
      <span className="content-name">{breakable(kind === "other" ? stem + ending : stem)}</span>
    </div>
  );
}

/** Lets a line end between the words of `wall_corner` and `BarnLamp`. */
function breakable(name: string): ReactNode {
  return name.split(/(?<=[_.])|(?<=[a-z])(?=[A-Z])/).map((word, at) => {
    const key = `${at}`;
    return (
      <Fragment key={key}>
        {word}
        <wbr />
      </Fragment>
    );
  });
}
