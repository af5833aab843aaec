// Dragging a point about a surface, such as a colour square or a graph.

import { type DragEvent, type KeyboardEvent, type PointerEvent, useRef, useState } from "react";
import { useStore } from "zustand";
import { type Dragged, dragged } from "../api/index.js";

/** From the top left of the surface, in shares of its size. A drag can leave 0 to 1. */
export interface Point {
  x: number;
  y: number;
}

export interface DragHandlers {
  /** Whether a press begins a drag. */
  start(point: Point, event: PointerEvent<HTMLElement>): boolean;
  move(point: Point): void;
  /** `keep` is false if the drag was given up with Escape. */
  end(keep: boolean): void;
}

export function pointOf(event: {
  clientX: number;
  clientY: number;
  currentTarget: Element;
}): Point {
  const { left, top, width, height } = event.currentTarget.getBoundingClientRect();
  return { x: (event.clientX - left) / width, y: (event.clientY - top) / height };
}

/** The props of the surface, which must have the focus or hold what has it. */
export function useDrag(handlers: DragHandlers) {
  const isDragging = useRef(false);
  const [isHeld, setHeld] = useState(false);
  const end = (keep: boolean) => {
    if (!isDragging.current) return;
    isDragging.current = false;
    setHeld(false);
    handlers.end(keep);
  };
  return {
    "data-takes-escape": isHeld,
    onPointerDown(event: PointerEvent<HTMLElement>): void {
      if (event.button !== 0 || !handlers.start(pointOf(event), event)) return;
      isDragging.current = true;
      setHeld(true);
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onPointerMove(event: PointerEvent<HTMLElement>): void {
      if (isDragging.current) handlers.move(pointOf(event));
    },
    onPointerUp: () => end(true),
    onPointerCancel: () => end(false),
    onKeyDownCapture(event: KeyboardEvent): void {
      if (event.key !== "Escape" || !isDragging.current) return;
      event.stopPropagation();
      end(false);
    },
  };
}

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

/** Takes an arrow key, and gives its steps to the right and up. With Shift they are ten. */
export function arrowOf(event: KeyboardEvent): Point | undefined {
  const arrow = ARROWS[event.key];
  if (!arrow) return undefined;
  event.preventDefault();
  event.stopPropagation();
  return event.shiftKey ? { x: 10 * arrow.x, y: 10 * arrow.y } : arrow;
}

/** The props of a control on which something from another panel can be dropped. */
export function useDropTarget(
  read: (what: Dragged) => string | undefined,
  onDrop: (value: string) => void,
) {
  const offer = useStore(dragged, (what) => what && read(what));
  const [isOver, setOver] = useState(false);
  if (offer === undefined) return {};
  return {
    "data-drop": isOver ? "over" : "open",
    onDragOver(event: DragEvent): void {
      event.preventDefault();
      event.dataTransfer.dropEffect = "link";
      setOver(true);
    },
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent): void {
      event.preventDefault();
      event.stopPropagation();
      setOver(false);
      onDrop(offer);
    },
  };
}
