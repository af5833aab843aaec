// The beat, and the layers and the synth that follow it.

/** The beat, and the layers and the synth that follow it. */
export type MusicControl = Record<never, never>;
