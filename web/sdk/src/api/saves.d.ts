// Writes and loads saved games.

/** Writes and loads saved games. */
export type SavesControl = Record<never, never>;
