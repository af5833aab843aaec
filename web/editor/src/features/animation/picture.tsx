// The preview's canvas, which is orbited by dragging, and the skeleton over it.

import { Bone, Focus, LocateFixed } from "lucide-react";
import { type KeyboardEvent, type PointerEvent, type ReactNode, useEffect, useRef } from "react";
import { createStore, useStore } from "zustand";
import { words } from "../../forms/index.js";
import { IconButton } from "../../ui/index.js";
import { HOME, options, orbit, setPicture, spots } from "./player.js";
import { preview } from "./studio.js";
import type { Joint } from "./types.js";
import "./picture.css";

/** Indices into the joints. */
export const bones = createStore<{ hovered?: number; picked?: number }>(() => ({}));

/** How near to a joint the pointer must be, and how far a click may move, in pixels. */
const [REACH, SLACK] = [12, 3];
const TURNS: Record<string, [number, number]> = {
  ArrowLeft: [-25, 0],
  ArrowRight: [25, 0],
  ArrowUp: [0, -25],
  ArrowDown: [0, 25],
};

export interface PictureProps {
  joints: readonly Joint[];
  /** Whether the skeleton shows whatever was chosen for the clips. */
  needsSkeleton: boolean;
  /** Hears of a click on a joint. */
  onPick?(joint: Joint): void;
  children?: ReactNode;
}

export function Picture({ joints, needsSkeleton, onPick, children }: PictureProps): ReactNode {
  const { showsSkeleton, inPlace } = useStore(options);
  const isShown = needsSkeleton || showsSkeleton;
  const host = useRef<HTMLDivElement>(null);
  const drag = useRef<{ x: number; y: number; hasMoved: boolean }>(undefined);

  useEffect(() => {
    const element = host.current as HTMLDivElement;
    const observer = new ResizeObserver(() =>
      setPicture([element.clientWidth, element.clientHeight]),
    );
    const onWheel = (event: WheelEvent) => {
      event.preventDefault();
      zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), 100) * 0.002));
    };
    element.prepend(preview.canvas);
    element.addEventListener("wheel", onWheel, { passive: false });
    observer.observe(element);
    return () => {
      observer.disconnect();
      element.removeEventListener("wheel", onWheel);
      setPicture(undefined);
    };
  }, []);

  const jointAt = ({ clientX, clientY, currentTarget }: PointerEvent): number | undefined => {
    const [{ left, top }, drawn] = [currentTarget.getBoundingClientRect(), spots.getState()];
    let [nearest, least]: [number | undefined, number] = [undefined, isShown ? REACH : 0];
    joints.forEach(({ node }, at) => {
      const apart = Math.hypot(
        drawn[2 * node] + left - clientX,
        drawn[2 * node + 1] + top - clientY,
      );
      if (apart < least) [nearest, least] = [at, apart];
    });
    return nearest;
  };
  const onPointerMove = (event: PointerEvent) => {
    const from = drag.current;
    if (!from) return bones.setState({ hovered: jointAt(event) });
    const [x, y] = [event.clientX - from.x, event.clientY - from.y];
    if (!from.hasMoved && Math.hypot(x, y) < SLACK) return;
    drag.current = { x: event.clientX, y: event.clientY, hasMoved: true };
    if (event.shiftKey || event.buttons > 1) pan(x, y, event.currentTarget.clientHeight);
    else turn(x, y);
  };
  const onPointerUp = (event: PointerEvent) => {
    const isClick = drag.current?.hasMoved === false && event.button === 0;
    drag.current = undefined;
    if (!isClick) return;
    const picked = jointAt(event);
    bones.setState({ picked });
    if (picked !== undefined) onPick?.(joints[picked]);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, shiftKey, ctrlKey, metaKey, currentTarget } = event;
    if (ctrlKey || metaKey) return;
    if (TURNS[key] && shiftKey) pan(...TURNS[key], currentTarget.clientHeight);
    else if (TURNS[key]) turn(...TURNS[key]);
    else if ("+=-".includes(key)) zoom(key === "-" ? 0.8 : 1.25);
    else if (key === "f") orbit.setState(HOME);
    else return;
    event.preventDefault();
  };

  return (
    <div className="animation-picture">
      <div
        ref={host}
        role="application"
        aria-label="Preview. The arrow keys turn it, and plus and minus zoom."
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes keys
        tabIndex={0}
        data-picking={onPick && ""}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          drag.current = { x: event.clientX, y: event.clientY, hasMoved: false };
        }}
        onPointerMove={onPointerMove}
        onPointerUp={onPointerUp}
        onPointerCancel={onPointerUp}
        onPointerLeave={() => bones.setState({ hovered: undefined })}
        onContextMenu={(event) => event.preventDefault()}
        onKeyDown={onKeyDown}
      >
        {isShown && <Skeleton joints={joints} />}
      </div>
      <div className="animation-tools">
        {!needsSkeleton && (
          <IconButton
            icon={Bone}
            label="Show the skeleton"
            pressed={showsSkeleton}
            onClick={() => options.setState({ showsSkeleton: !showsSkeleton })}
          />
        )}
        <IconButton
          icon={LocateFixed}
          label="Keep a travelling clip in place"
          pressed={inPlace}
          onClick={() => options.setState({ inPlace: !inPlace })}
        />
        <IconButton
          icon={Focus}
          label="Reset the view"
          keys="F"
          onClick={() => orbit.setState(HOME)}
        />
      </div>
      {children}
    </div>
  );
}

function turn(x: number, y: number): void {
  orbit.setState(({ yawDegrees, pitchDegrees }) => ({
    yawDegrees: (yawDegrees - x * 0.5) % 360,
    pitchDegrees: Math.min(Math.max(pitchDegrees - y * 0.5, -89), 89),
  }));
}

function pan(x: number, y: number, height: number): void {
  orbit.setState(({ pan, zoom }) => ({
    pan: [pan[0] - x / height / zoom, pan[1] + y / height / zoom],
  }));
}

function zoom(factor: number): void {
  orbit.setState(({ zoom }) => ({ zoom: Math.min(Math.max(zoom * factor, 0.1), 20) }));
}

/** A few paths, however many joints there are. */
function Skeleton({ joints }: { joints: readonly Joint[] }): ReactNode {
  const [drawn, { hovered, picked }] = [useStore(spots), useStore(bones)];
  const spot = ({ node }: Joint) => [drawn[2 * node], drawn[2 * node + 1]];
  const isSeen = (joint: Joint) => spot(joint).every(Number.isFinite);
  const seen = joints.filter(isSeen);
  const dots = (some: Joint[]) => some.map((joint) => `M${spot(joint)}h0`).join("");
  // A bone is a sliver from its joint to each joint that hangs from it.
  const sliver = (joint: Joint) => {
    const parent = joint.parent === null ? undefined : joints[joint.parent];
    if (!parent || !isSeen(parent)) return "";
    const [[x, y], [toX, toY]] = [spot(parent), spot(joint)];
    const length = Math.hypot(toX - x, toY - y) || 1;
    const [dx, dy] = [toX - x, toY - y].map((side) => (side / length) * Math.min(length / 7, 3.5));
    const [atX, atY] = [x + 2 * dx, y + 2 * dy];
    return `M${x},${y}L${atX - dy},${atY + dx}L${toX},${toY}L${atX + dy},${atY - dx}Z`;
  };
  const lit = [...new Set([picked, hovered])].flatMap((at) =>
    at === undefined ? [] : (joints[at] ?? []),
  );
  const named = lit.at(-1);
  return (
    <>
      <svg className="animation-skeleton" aria-hidden="true">
        <path data-part="bones" d={seen.map(sliver).join("")} />
        <path data-part="rims" d={dots(seen)} />
        <path data-part="joints" d={dots(seen.filter((it) => !it.role))} />
        <path data-part="roles" d={dots(seen.filter((it) => it.role))} />
        <path
          data-part="lit"
          d={seen
            .filter((it) => it.parent !== null && lit.includes(joints[it.parent]))
            .map(sliver)
            .join("")}
        />
        <path data-part="lit-joints" d={dots(lit.filter(isSeen))} />
      </svg>
      {named && (
        <span className="animation-tag">
          {named.name} {named.role && <small>{words(named.role)}</small>}
        </span>
      )}
    </>
  );
}
