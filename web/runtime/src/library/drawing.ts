// The part of the library that needs `three/webgpu`. An app that draws for itself never fetches it.

export { createPresenter } from "../presenter/index.js";
export { startRenderer } from "../presenter/renderer.js";
