// The boxes and arrows of the graph, and which of them a game is playing.

import {
  type Edge,
  type EdgeProps,
  Handle,
  type Node,
  type NodeProps,
  Position,
  useConnection,
} from "@xyflow/react";
import { Play } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { createStore, useStore } from "zustand";
import { stage } from "../../../api/index.js";
import { shortName } from "../clips.js";
import type { GraphNode } from "../types.js";
import { titleOf } from "./board.js";

/** As crates/studio lays them out. */
export const BOX = { width: 132, height: 44 };
/** The gap between two arrows, and between an arrow and a box. */
const [LANE, GAP] = [13, 3];

export type Box = Node<{ node: GraphNode; isOneShot: boolean; isFaulty: boolean }, "box">;
export type Arrow = Edge<{ line: string; head: string; tip: string; isNext: boolean }, "arrow">;
type Point = { x: number; y: number };

const playing = createStore<{ name?: string; progress?: number }>(() => ({}));

/** Follows the game on the stage, for as long as the graph is on the page. */
export function usePlaying(entity: string, layer: number): void {
  useEffect(() => {
    const look = () => {
      const isLive = stage.state.getState().mode !== "edit";
      const json = isLive ? stage.game?.engine.animatorPlaying(entity, layer) : undefined;
      playing.setState(json ? JSON.parse(json) : { name: isLive ? "" : undefined }, true);
    };
    look();
    stage.beforeDraw.add(look);
    const unsubscribe = stage.state.subscribe(look);
    return () => {
      stage.beforeDraw.delete(look);
      unsubscribe();
    };
  }, [entity, layer]);
}

export function BoxView({ id, data: { node, isOneShot, isFaulty } }: NodeProps<Box>): ReactNode {
  const { name, clips, isStart } = node;
  const progress = useStore(playing, (it) => (it.name === name ? (it.progress ?? 0) : undefined));
  const connection = useConnection();
  const isTarget = connection.inProgress && connection.fromNode.id !== id && name !== null;
  const what =
    clips.length > 1 ? `blend of ${clips.length}` : clips[0] !== name && shortName(clips[0] ?? "");
  const detail = isFaulty
    ? "no such clip"
    : [what, isOneShot ? "once" : "loop"].filter(Boolean).join(" · ");
  return (
    <div
      className="animation-box"
      data-special={name ? undefined : name === null ? "any" : "nothing"}
      data-faulty={isFaulty || undefined}
      data-playing={progress === undefined ? undefined : ""}
    >
      <strong>
        {isStart && <Play aria-label="Plays first" />}
        <span className="ui-ellipsis">{titleOf(name)}</span>
      </strong>
      {name && <small className="ui-ellipsis">{detail}</small>}
      {progress !== undefined && <i style={{ width: `${100 * progress}%` }} />}
      <Handle
        type="target"
        position={Position.Left}
        isConnectableStart={false}
        data-open={isTarget || undefined}
      />
      <Handle
        type="source"
        position={Position.Right}
        isConnectableEnd={false}
        data-tip="Drag to another state"
      />
    </div>
  );
}

export function ArrowView({ data }: EdgeProps<Arrow>): ReactNode {
  return (
    <g className="animation-arrow" data-next={data?.isNext || undefined} data-tip={data?.tip}>
      <path d={data?.line} />
      <path d={data?.line} />
      <path d={data?.head} />
    </g>
  );
}

/** The paths of an arrow between the boxes that have these top left corners. */
export function route(from: Point, to: Point, lane: number): { line: string; head: string } {
  if (from === to) {
    const [x, y, rise] = [from.x + BOX.width / 2, from.y - GAP, 26 + LANE * lane];
    return {
      line: `M${x - 14},${y}C${x - 18},${y - rise} ${x + 18},${y - rise} ${x + 14},${y}`,
      head: headAt({ x: x + 14, y }, { x: 0, y: 1 }),
    };
  }
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const way = { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
  const aside = { x: -way.y * lane * LANE, y: way.x * lane * LANE };
  // Where the lane leaves a box, going forwards or backwards from its middle.
  const rim = (box: Point, sign: number): Point => {
    const reach = (axis: "x" | "y", side: number) =>
      (side / 2 + GAP - aside[axis] * Math.sign(sign * way[axis])) / Math.abs(way[axis]);
    const run = sign * Math.min(reach("x", BOX.width), reach("y", BOX.height));
    return {
      x: box.x + BOX.width / 2 + aside.x + way.x * run,
      y: box.y + BOX.height / 2 + aside.y + way.y * run,
    };
  };
  if (way.x === 0 && way.y === 0) return { line: "", head: "" };
  const [start, end] = [rim(from, 1), rim(to, -1)];
  return {
    line: `M${start.x},${start.y}L${end.x - 4 * way.x},${end.y - 4 * way.y}`,
    head: headAt(end, way),
  };
}

function headAt({ x, y }: Point, way: Point): string {
  const [backX, backY] = [x - 9 * way.x, y - 9 * way.y];
  return `M${x},${y}L${backX - 4 * way.y},${backY + 4 * way.x}L${backX + 4 * way.y},${backY - 4 * way.x}Z`;
}
