// What a test hears of its game.

/** The sound of a game, as its mixer decides it. */
export type Hearing = Record<never, never>;
