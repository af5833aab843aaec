// What the selected file is, what it uses and what uses it.

import { Ellipsis, MapPinPlus } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { useStore } from "zustand";
import { openFile, type Problem, place, problemsOf, project } from "../../api/index.js";
import { Badge, Button, IconButton, Menu, ProblemList, Section, Spinner } from "../../ui/index.js";
import { menuOf } from "./actions.js";
import { factsOf, seconds } from "./facts.js";
import { count, fileItem, type Item, isAsset, isPlaceable, KINDS, nameOf } from "./kinds.js";
import type { Dependencies, Described, Edge } from "./replies.js";
import { ImportSettings, Suggestions } from "./settings.js";
import { changes, goTo } from "./state.js";

/** The selection or the project must rest this long, in milliseconds, before the server is asked. */
const REST = 150;
const MAX_LINKS = 100;

export function Details({ items }: { items: readonly Item[] }): ReactNode {
  const [item] = items;
  return (
    <aside className="content-details" aria-label="Details of the file">
      {items.length === 1 ? (
        <One key={item.path} item={item} />
      ) : (
        <p className="content-hint">
          {item
            ? `${count(items.length, "item")} are selected. Drag them to a folder, or right-click them.`
            : "Select a file to see what it is and what uses it. Drag a model or a prefab into the level."}
        </p>
      )}
    </aside>
  );
}

/** The reply of an operation on `path`, which is asked again whenever `version` changes. */
function useReply<Reply>(operation: string, path: string | undefined, version: number) {
  const [answer, setAnswer] = useState<{ reply?: Reply; problems?: Problem[] }>();
  useEffect(() => {
    if (path === undefined) return;
    let isWanted = true;
    const ask = async () => {
      const next = await project.call<Reply>(operation, { path }).then(
        (reply) => ({ reply }),
        (thrown) => ({ problems: problemsOf(thrown) }),
      );
      if (isWanted) setAnswer(next);
    };
    const timer = setTimeout(ask, REST);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [operation, path, version]);
  return answer;
}

function One({ item }: { item: Item }): ReactNode {
  const { path, kind } = item;
  const { all, looks } = useStore(changes);
  const described = useReply<Described>("assets_describe", isAsset(item) ? path : undefined, looks);
  const links = useReply<Dependencies>("assets_deps", path, all)?.reply;
  const own = useStore(project.state, (state) => state.problems).filter(
    ({ file }) => file === path,
  );
  const { asset, settings } = described?.reply ?? {};
  const problems = [...own, ...(described?.problems ?? []), ...(asset?.warnings ?? [])];
  const Icon = KINDS[kind].icon;
  return (
    <>
      <header>
        <Icon aria-label={KINDS[kind].label} />
        <strong className="ui-ellipsis" data-tip={path}>
          {nameOf(path)}
        </strong>
        {isAsset(item) && !described && <Spinner label="Reading the file" />}
        {isPlaceable(item) && (
          <IconButton
            icon={MapPinPlus}
            label="Place in the level"
            keys="Enter"
            onClick={() => place(path)}
          />
        )}
        <Menu align="end" items={() => menuOf([item])}>
          <IconButton icon={Ellipsis} label="More for this file" />
        </Menu>
      </header>
      <div className="ui-scroll">
        {asset && <Pairs pairs={factsOf(asset)} />}
        {problems.length > 0 && <ProblemList problems={problems} />}
        {links && <Links {...links} kind={kind} />}
        {asset?.kind === "model" && asset.clips.length > 0 && (
          <Folding title="Clips" badge={asset.clips.length}>
            <Button onClick={() => openFile(path)}>Open in Animation</Button>
            <Pairs
              pairs={asset.clips.map((it) => [it.playedAs ?? it.name, seconds(it.duration)])}
            />
          </Folding>
        )}
        {asset && asset.suggestions.length > 0 && (
          <Folding title="Suggestions" badge={asset.suggestions.length}>
            <Suggestions asset={asset} />
          </Folding>
        )}
        {asset && settings && (
          <Section title="Import settings">
            <ImportSettings asset={asset} settings={settings} />
          </Section>
        )}
      </div>
    </>
  );
}

/** A section that starts folded. */
function Folding(props: { title: string; badge: number; children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <Section
      title={props.title}
      actions={<Badge>{props.badge}</Badge>}
      open={isOpen}
      onToggle={setOpen}
    >
      {props.children}
    </Section>
  );
}

function Pairs({ pairs }: { pairs: [string, string][] }): ReactNode {
  return (
    pairs.length > 0 && (
      <dl className="content-pairs">
        {pairs.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    )
  );
}

function Links({ uses, usedBy, missing, kind }: Dependencies & Pick<Item, "kind">): ReactNode {
  const ends = (edges: Edge[], end: "from" | "to") => [...new Set(edges.map((edge) => edge[end]))];
  const [users, used, lacked] = [ends(usedBy, "from"), ends(uses, "to"), ends(missing, "to")];
  const list = (paths: string[]) => (
    <>
      {paths.slice(0, MAX_LINKS).map((path) => {
        const Icon = KINDS[fileItem(path).kind].icon;
        return (
          <button key={path} type="button" data-tip={path} onClick={() => goTo(path)}>
            <Icon />
            <span className="ui-ellipsis">{nameOf(path)}</span>
          </button>
        );
      })}
      {paths.length > MAX_LINKS && <span>and {paths.length - MAX_LINKS} more</span>}
    </>
  );
  // What imports a script is not followed, so there is nothing true to say of that.
  const mayBeNamed = kind !== "script" && kind !== "other";
  return (
    <dl className="content-pairs content-links">
      {(users.length > 0 || mayBeNamed) && (
        <div>
          <dt>Used by</dt>
          <dd>
            {users.length > 0 ? list(users) : <span className="ui-soft">No file names it</span>}
          </dd>
        </div>
      )}
      {used.length > 0 && (
        <div>
          <dt>Uses</dt>
          <dd>{list(used)}</dd>
        </div>
      )}
      {lacked.length > 0 && (
        <div data-tone="error">
          <dt>Missing</dt>
          <dd>{lacked.join(", ")}</dd>
        </div>
      )}
    </dl>
  );
}
