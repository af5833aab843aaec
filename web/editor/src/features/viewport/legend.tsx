// How to read the debug view that is shown, and the way out of it.

import { X } from "lucide-react";
import type { CSSProperties, ReactNode } from "react";
import { useStore } from "zustand";
import { DEBUG_VIEWS, runCommand, stage } from "../../api/index.js";
import { IconButton } from "../../ui/index.js";

export function Legend(): ReactNode {
  const view = useStore(stage.state, ({ debugView }) => debugView);
  if (!view) return null;
  const { title, about, swatches } = DEBUG_VIEWS[view];
  return (
    <section className="viewport-legend viewport-glass" aria-label={`${title} view`}>
      <strong>{about}</strong>
      {swatches.map(({ color, label }) => (
        <span key={label} style={{ "--swatch": color } as CSSProperties}>
          {label}
        </span>
      ))}
      <IconButton icon={X} label="Back to the picture" onClick={() => runCommand(`view.${view}`)} />
    </section>
  );
}
