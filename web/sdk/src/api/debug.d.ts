// Drawing for the developer.

export interface Debug extends Record<never, never> {}
