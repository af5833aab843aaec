// The strip that says which prefab an entity comes from, and lists how the instance differs from it.

import { ArrowUpFromLine, EllipsisVertical, Package, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { type Inspected, openFile, runCommand, selection, stage } from "../../api/index.js";
import { words } from "../../forms/index.js";
import { Button, IconButton, Menu, Popover } from "../../ui/index.js";
import { allOverrides, instanceOf, type Override } from "./overrides.js";
import { apply, revert } from "./prefabs.js";
import { titleOf } from "./subject.js";

/** The rest are counted, and reached through their entities. */
const MAX_LISTED = 100;

export function InstanceStrip(props: { entity: Inspected; isLive: boolean }): ReactNode {
  const { entity, isLive } = props;
  const instance = instanceOf(entity);
  const path = entity.prefab ?? (instance && stage.entity(instance)?.prefab);
  if (instance === undefined || !path) return null;
  const root = { label: `Select ${titleOf([instance])}`, run: () => selection.set([instance]) };
  return (
    <div className="inspector-instance">
      <Button
        look="quiet"
        icon={Package}
        aria-label="Open prefab"
        data-tip={isLive ? path : `Open ${path}`}
        disabled={isLive}
        onClick={() => openFile(path)}
      >
        <span className="ui-ellipsis">{path.replace(/^.*\/|\.prefab\.json$/g, "")}</span>
      </Button>
      <Popover
        label="Overrides"
        className="inspector-overrides"
        align="end"
        trigger={<Button disabled={isLive}>Overrides</Button>}
      >
        <Overrides instance={instance} />
      </Popover>
      <Menu
        align="end"
        items={() => [
          instance !== entity.id && root,
          "-",
          "prefab.apply",
          "prefab.revert",
          "prefab.unpack",
        ]}
      >
        <IconButton icon={EllipsisVertical} label="Prefab menu" />
      </Menu>
    </div>
  );
}

function describe({ component, kind, field = "" }: Override): string {
  return kind === "field" ? `${words(component)}: ${words(field)}` : `${words(component)} ${kind}`;
}

function Overrides({ instance }: { instance: string }): ReactNode {
  const all = allOverrides(instance);
  if (all.length === 0)
    return <p>This instance is as its prefab has it, but for where it stands.</p>;
  return (
    <>
      <ul>
        {all.slice(0, MAX_LISTED).map((override) => {
          const [what, owner] = [describe(override), titleOf([override.entity])];
          return (
            <li key={`${override.entity} ${override.component} ${override.field}`}>
              <span>
                {what} <small>{owner}</small>
              </span>
              <IconButton
                icon={Undo2}
                label={`Revert ${what} of ${owner}`}
                data-tip="Revert to prefab"
                onClick={() => revert([override], `${what} of ${owner}`)}
              />
              <IconButton
                icon={ArrowUpFromLine}
                label={`Apply ${what} of ${owner}`}
                data-tip="Apply to prefab"
                onClick={() => apply(override)}
              />
            </li>
          );
        })}
      </ul>
      {all.length > MAX_LISTED && <p>And {all.length - MAX_LISTED} more.</p>}
      <footer>
        <Button icon={Undo2} onClick={() => runCommand("prefab.revert")}>
          Revert all
        </Button>
        <Button icon={ArrowUpFromLine} look="primary" onClick={() => runCommand("prefab.apply")}>
          Apply all
        </Button>
      </footer>
    </>
  );
}
