// The panel: the stage's canvas, and what lies over it.

import { type ReactNode, useLayoutEffect, useRef } from "react";
import { useStore } from "zustand";
import { stage } from "../../api/index.js";
import { attachArrows } from "./arrows.js";
import { Compass } from "./compass.js";
import { resize } from "./frames.js";
import { Legend } from "./legend.js";
import { attachDrops } from "./making.js";
import { attachMouse } from "./mouse.js";
import { moment } from "./settings.js";
import { Readout, Sketch } from "./sketch.js";
import { Hint, Status } from "./status.js";
import { Toolbar } from "./toolbar.js";
import "./viewport.css";

export function ViewportPanel(): ReactNode {
  const picture = useRef<HTMLDivElement>(null);
  const isEditing = useStore(moment, ({ overlay }) => overlay !== undefined);
  const isPlaying = useStore(stage.state, ({ mode }) => mode === "playing");
  const pointer = useStore(moment, ({ gesture, handle }) => gesture ?? (handle && "handle"));

  useLayoutEffect(() => {
    const element = picture.current;
    if (!element) return;
    const life = new AbortController();
    element.prepend(stage.canvas);
    for (const attach of [attachMouse, attachArrows, attachDrops]) attach(element, life.signal);
    const observer = new ResizeObserver(([{ contentRect: box }]) => {
      if (box.width > 0 && box.height > 0) resize([box.width, box.height]);
    });
    observer.observe(element);
    return () => {
      life.abort();
      observer.disconnect();
      stage.canvas.remove();
    };
  }, []);

  return (
    <div className="viewport">
      <div
        ref={picture}
        className="viewport-picture"
        role="application"
        aria-label="Picture of the level"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
        tabIndex={0}
        data-main
        data-pointer={pointer}
      />
      {isEditing && !isPlaying && (
        <>
          <Sketch />
          <Toolbar />
          <Compass />
          <Hint />
          <Readout />
        </>
      )}
      <Legend />
      <Status />
    </div>
  );
}
