// All that the SDK asks of a host. Its other end is crates/engine/src/bridge, where the numbers
// below are declared again.

/** Questions and orders that take one number and give one. */
export enum Op {
  /** (system) gives the tick, or -1 if the system was stopped. */
  Begin,
  /** (size) does what the parcel of that size says. NaN means refused, as for a `TextOp`. */
  Deliver,
  LayoutEpoch,
  Random,
  /** (entity) gives `table * 2 ** 20 + row`, or -1. */
  Locate,
  /** (entity) gives its parent, or -1. */
  Parent,
  /** (entity) gives the arena handle of its name. */
  Name,
  /** (entity) */
  Destroy,
  /** (schema) gives twice the length of the event queue, plus 1 if it has such an event. */
  HasEvents,
  /** (timer) */
  CancelTimer,
  PopContext,
  /** (entity) gives its time scale. */
  ScaleOf,
  /** (entity, or -1 for any) */
  IsRewinding,
}

/** The same with a string. NaN means refused, and the request "refusal" says why. */
export enum TextOp {
  Find,
  /** (entity) */
  FindChild,
  /** (entity) */
  HasTag,
  /** Gives an arena handle. */
  Store,
  Print,
  Held,
  Pressed,
  Released,
  AxisX,
  AxisY,
  PushContext,
  /** This and the next give the timer's number. */
  StartTimer,
  RepeatTimer,
  /** Answers as `Op.HasEvents` does. */
  TimerFired,
  TimerRemaining,
  CancelTimer,
  /** (group, timer) */
  MoveTimer,
  GroupScale,
  /** Gives ticks. */
  GroupElapsed,
}

/** The arrays of words that the SDK works on in place. */
export enum Region {
  /** The entity of each row of a table. */
  Entities,
  /** The rows of one schema in a table. */
  Column,
  /** A bit for each entity slot, set when its row of one schema is written. */
  Dirty,
  /** A buffer for calls that carry many numbers. It has two to the power of `table` words. */
  Parcel,
}

/** The functions of `Math` that hosts round differently, in the order of their numbers. */
export const MATH_FUNCTIONS =
  "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp expm1 log log1p log2 log10 cbrt atan2 pow hypot".split(
    " ",
  );

/** A host's side of the bridge. */
export interface Port {
  /** Evaluates an expression as global code. */
  evaluate(code: string): unknown;
  math(name: number, x: number, y: number): number;
  /** The first two functions of `math`, where the host has a quicker way to them. */
  sin?(x: number): number;
  cos?(x: number): number;
  ask(op: Op, argument: number): number;
  askText(op: TextOp, text: string, argument: number): number;
  /** The string behind an arena handle. */
  text(handle: number): string;
  /** Everything that has structure, as JSON both ways. No idle system makes a request. */
  request(json: string): string;
  region(region: Region, table: number, schema: number): Int32Array | undefined;
  /** Whether the arrays from `region` were detached since this was last asked, where that can happen within a system. */
  detached?(): boolean;
  /** Draws a mark of `debug`, where the host has a picture. `text` is that of a label. */
  mark?(numbers: Float64Array, text: string): void;
  /** The limit on the scripts' memory in MiB, where the host has one. */
  readonly memoryLimit?: number;
}
