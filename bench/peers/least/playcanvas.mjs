// A lit box with a shadow, in PlayCanvas, with only the systems that it needs.

import {
  AppBase,
  AppOptions,
  CameraComponentSystem,
  createGraphicsDevice,
  Entity,
  LightComponentSystem,
  RenderComponentSystem,
} from "playcanvas";

const canvas = document.querySelector("canvas");
const app = new AppBase(canvas);
const graphicsDevice = await createGraphicsDevice(canvas);
const componentSystems = [CameraComponentSystem, LightComponentSystem, RenderComponentSystem];
app.init(Object.assign(new AppOptions(), { graphicsDevice, componentSystems }));
for (const [component, data] of [
  ["camera"],
  ["light", { castShadows: true }],
  ["render", { type: "box" }],
]) {
  const entity = new Entity();
  entity.addComponent(component, data);
  app.root.addChild(entity);
}
app.start();
