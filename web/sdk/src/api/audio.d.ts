// Plays sounds.

/** Plays sounds. */
export type AudioControl = Record<never, never>;
