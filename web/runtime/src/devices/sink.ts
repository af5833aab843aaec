// Where devices report to. The engine is one.

export interface ControlSink {
  /** A button (1 or 0 in `x`), a stick's position, or a movement in CSS pixels. */
  control(name: string, x: number, y: number): void;
  /** What a mouse or a finger did, in CSS pixels from the picture's middle. */
  point(id: number, phase: number, x: number, y: number): void;
  setPictureSize(width: number, height: number): void;
  /** Whether the game, as it stands, wants the mouse for looking and not for pointing. */
  capturesMouse(): boolean;
  releaseControls(): void;
}

/** Reports a press and a release so close together that only the press is seen by a tick. */
export function tap(sink: ControlSink, name: string): void {
  sink.control(name, 1, 0);
  sink.control(name, 0, 0);
}
