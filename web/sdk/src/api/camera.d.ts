// Cameras.

export interface CameraControl extends Record<never, never> {}
