// Opens and closes screens.

/** Opens and closes screens. */
export type UiControl = Record<never, never>;
