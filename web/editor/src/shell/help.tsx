// The list of shortcuts, made from the commands that have one.

import { commands } from "../api/index.js";
import { Dialog, formatKeys, showDialog } from "../ui/index.js";

export async function showShortcuts(): Promise<void> {
  const bound = commands.items.getState().filter((command) => command.keys?.length);
  const groups = [...new Set(bound.map((command) => command.group))];
  await showDialog((close) => (
    <Dialog title="Keyboard shortcuts" width={960} onClose={close}>
      <div className="shell-shortcuts">
        {groups.map((group) => (
          <section key={group}>
            <h3>{group}</h3>
            {bound
              .filter((command) => command.group === group)
              .map(({ id, title, keys = [] }) => (
                <p key={id}>
                  <span>{title.split(":")[0]}</span>
                  {keys.map((it) => (
                    <kbd key={it}>{formatKeys(it)}</kbd>
                  ))}
                </p>
              ))}
          </section>
        ))}
      </div>
    </Dialog>
  ));
}
