// What the player does.

/** The named actions of the project's input map. */
export interface Input {
  held(action: string): boolean;
  /** Whether it went down on this tick. */
  pressed(action: string): boolean;
  /** Whether it came up on this tick. */
  released(action: string): boolean;
  /** Its value; a button has 0 or 1 in `x`. */
  axis(action: string): { x: number; y: number };
  pushContext(context: string): void;
  popContext(): void;
}
