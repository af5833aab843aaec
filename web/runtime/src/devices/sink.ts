// Where devices report to. The engine is one.

export interface ControlSink {
  /** A button (1 or 0 in `x`), a stick's position, or a movement in CSS pixels. */
  control(name: string, x: number, y: number): void;
  releaseControls(): void;
}

/** Reports a press and a release so close together that only the press is seen by a tick. */
export function tap(sink: ControlSink, name: string): void {
  sink.control(name, 1, 0);
  sink.control(name, 0, 0);
}
