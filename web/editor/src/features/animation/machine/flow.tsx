// The graph. It holds nothing but a drag: its boxes, arrows and choice all come from the board.

import {
  Background,
  ConnectionLineType,
  type OnNodesChange,
  ReactFlow,
  useReactFlow,
  type XYPosition,
} from "@xyflow/react";
import { Pencil, Play, Trash2 } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { ContextMenu, type MenuItem } from "../../../ui/index.js";
import { shortName } from "../clips.js";
import type { GraphEdge, Places } from "../types.js";
import {
  askToRename,
  type Board,
  type Chosen,
  conditionOf,
  connect,
  remove,
  titleOf,
} from "./board.js";
import { type Arrow, ArrowView, BOX, type Box, BoxView, route } from "./parts.js";
import "@xyflow/react/base.css";

const [NODE_TYPES, EDGE_TYPES] = [{ box: BoxView }, { arrow: ArrowView }];
const FIT = { padding: "18px", maxZoom: 1.25 } as const;

export interface FlowProps {
  board: Board;
  onPlace(places: Places): void;
  /** Called when the keyboard asks for the form of what it has chosen. */
  onOpen(): void;
}

export function Flow({ board, onPlace, onOpen }: FlowProps): ReactNode {
  const { graph, machine, review, chosen, choose } = board;
  const [drag, setDrag] = useState<{ id: string; position: XYPosition }>();
  const host = useRef<HTMLDivElement>(null);
  const { fitView } = useReactFlow();
  const canPlay = (clip: string) =>
    review.clips.some(
      ({ name }) => name === clip || name.split("|").includes(clip) || shortName(name) === clip,
    );

  // The library puts ids into selectors, so a name cannot be one as it is.
  const boxes = graph.nodes.map((node): Box => {
    const id = encodeURIComponent(node.id);
    const isOneShot = node.state !== null && !machine.states[node.state].loop;
    return {
      id,
      type: "box",
      position: drag?.id === id ? drag.position : { x: node.place[0], y: node.place[1] },
      ...BOX,
      measured: BOX,
      selected: chosen?.transition === undefined && chosen?.state === node.name,
      ariaLabel: `${node.name ? "State " : ""}${titleOf(node.name)}`,
      data: { node, isOneShot, isFaulty: !node.clips.every(canPlay) },
    };
  });
  const chosenBy = ({ transition, from }: GraphEdge): Chosen =>
    transition === null
      ? { state: graph.nodes[from].name }
      : { transition, from: graph.nodes[from].name };
  const arrows = graph.edges.map((edge, at): Arrow => {
    const [from, to] = [boxes[edge.from], boxes[edge.to]];
    const isNext = edge.transition === null;
    const tip =
      edge.transition === null
        ? "when it has finished"
        : conditionOf(machine.transitions[edge.transition]);
    return {
      id: String(at),
      type: "arrow",
      source: from.id,
      target: to.id,
      selected: chosen?.transition === edge.transition,
      ariaLabel: `${titleOf(from.data.node.name)} to ${titleOf(to.data.node.name)}, ${tip}`,
      data: { ...route(from.position, to.position, edge.lane), tip, isNext },
    };
  });

  // A new box may lie outside the view.
  const count = useRef(boxes.length);
  useEffect(() => {
    if (boxes.length > count.current) void fitView(FIT);
    count.current = boxes.length;
  }, [boxes.length, fitView]);
  // It fills the panel as that is resized, until someone has chosen a view of their own.
  const isPanned = useRef(false);
  useEffect(() => {
    let width = host.current?.clientWidth;
    const observer = new ResizeObserver(([{ target }]) => {
      if (target.clientWidth !== width && !isPanned.current) setTimeout(() => fitView(FIT));
      width = target.clientWidth;
    });
    observer.observe(host.current as HTMLDivElement);
    return () => observer.disconnect();
  }, [fitView]);

  const nodeOf = (id: string) => boxes.find((box) => box.id === id)?.data.node;
  const onNodesChange: OnNodesChange<Box> = (changes) => {
    for (const change of changes) {
      if (change.type !== "position" || !change.position) continue;
      const { id, position, dragging } = change;
      setDrag(dragging ? { id, position } : undefined);
      if (!dragging) onPlace({ [decodeURIComponent(id)]: [position.x, position.y] });
    }
  };
  /** The box or the arrow that an event is on. */
  const under = (target: EventTarget): Chosen | undefined => {
    const part =
      target instanceof Element && target.closest(".react-flow__node, .react-flow__edge");
    const id = part ? (part.getAttribute("data-id") ?? "") : "";
    const [node, edge] = [nodeOf(id), id ? graph.edges[Number(id)] : undefined];
    return node ? { state: node.name } : edge && chosenBy(edge);
  };
  const isNextArrow = (target: EventTarget) =>
    target instanceof SVGElement && under(target)?.transition === undefined;
  const erase = (it: Chosen, target: EventTarget) => {
    host.current?.focus();
    if (it.transition !== undefined || !it.state || !isNextArrow(target)) return remove(board, it);
    void board.change(`Let nothing follow ${it.state}`, {
      op: "setState",
      state: it.state,
      fields: { next: "" },
    });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, target } = event;
    const it = under(target) ?? chosen;
    if (key === "f" && !event.ctrlKey && !event.metaKey) void fitView(FIT);
    else if (!it) return;
    else if (key === "Enter" || key === " ") choose(it);
    else if (key === "Escape") choose(undefined);
    else if (key === "Delete" || key === "Backspace") erase(it, target);
    else if (key === "F2")
      void (it.transition === undefined && it.state && askToRename(board, it.state));
    else return;
    if (key === "Enter") onOpen();
    event.preventDefault();
  };
  const pressed = useRef<EventTarget>(undefined);
  const items = (): MenuItem[] => {
    const target = pressed.current;
    const it = target && under(target);
    const state =
      it?.transition === undefined && target && !isNextArrow(target) ? it?.state : undefined;
    return [
      !!state && {
        label: "Rename…",
        icon: Pencil,
        keys: "F2",
        run: () => askToRename(board, state),
      },
      !!state && {
        label: "Play first",
        icon: Play,
        run: () => board.change(`Start with ${state}`, { op: "start", state }),
      },
      it &&
        !!(it.transition !== undefined || it.state) && {
          label: "Delete",
          icon: Trash2,
          keys: "Delete",
          run: () => erase(it, target),
        },
      "-",
      { label: "Fit the view", keys: "F", run: () => fitView(FIT) },
    ];
  };

  return (
    <ContextMenu items={items}>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears the keys of its boxes and arrows */}
      <div
        ref={host}
        className="animation-flow"
        tabIndex={-1}
        onKeyDown={onKeyDown}
        onContextMenuCapture={({ target }) => {
          pressed.current = target;
          choose(under(target));
        }}
      >
        <ReactFlow<Box, Arrow>
          aria-label="State machine"
          nodes={boxes}
          edges={arrows}
          nodeTypes={NODE_TYPES}
          edgeTypes={EDGE_TYPES}
          onNodesChange={onNodesChange}
          onNodeClick={(_, box) => choose({ state: box.data.node.name })}
          onNodeDragStart={(_, box) => choose({ state: box.data.node.name })}
          onEdgeClick={(_, { id }) => choose(chosenBy(graph.edges[Number(id)]))}
          onMove={(event) => {
            isPanned.current ||= event !== null;
          }}
          onPaneClick={() => choose(undefined)}
          isValidConnection={({ source, target }) =>
            source !== target && nodeOf(target)?.name !== null
          }
          onConnect={({ source, target }) =>
            connect(board, nodeOf(source)?.name ?? null, nodeOf(target)?.name ?? "")
          }
          connectionLineType={ConnectionLineType.Straight}
          connectOnClick={false}
          deleteKeyCode={null}
          selectionKeyCode={null}
          multiSelectionKeyCode={null}
          panActivationKeyCode={null}
          zoomOnDoubleClick={false}
          minZoom={0.2}
          fitView
          fitViewOptions={FIT}
        >
          <Background gap={18} />
        </ReactFlow>
      </div>
    </ContextMenu>
  );
}
