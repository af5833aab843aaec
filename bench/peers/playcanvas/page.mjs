// The PlayCanvas peer, on its release build, with only the systems that it needs.

import * as pc from "playcanvas";
import { TICKS_PER_SECOND } from "../../scenes.mjs";
import { offer } from "../peer.mjs";
import { makeStage } from "./stage.mjs";
import { TECHNIQUES } from "./things.mjs";

offer(async ({ data, technique, backend, view, motion }) => {
  const isTuned = technique !== "idiomatic";
  const app = await makeApp(backend);
  if (isTuned) {
    // There are no lamps to put in clusters, and the draws are made in a good order.
    app.scene.clusteredLightingEnabled = false;
    app.scene.layers.getLayerById(pc.LAYERID_WORLD).opaqueSortMode = pc.SORTMODE_NONE;
  }
  const follow = makeStage(app, data, view, { isTuned, keepsShadow: isTuned && !motion });
  const move = TECHNIQUES[technique](app, data, motion);

  return {
    backend: app.graphicsDevice.deviceType,
    draw(seconds) {
      follow();
      if (motion) move(seconds);
      app.update(1 / TICKS_PER_SECOND);
      app.render();
    },
  };
});

async function makeApp(backend) {
  const canvas = document.body.appendChild(document.createElement("canvas"));
  const graphicsDevice = await pc.createGraphicsDevice(canvas, {
    deviceTypes: [backend],
    antialias: true,
    powerPreference: "high-performance",
  });
  const app = new pc.AppBase(canvas);
  const componentSystems = [
    pc.CameraComponentSystem,
    pc.LightComponentSystem,
    pc.RenderComponentSystem,
  ];
  app.init(Object.assign(new pc.AppOptions(), { graphicsDevice, componentSystems }));
  app.setCanvasResolution(pc.RESOLUTION_FIXED, innerWidth, innerHeight);
  return app;
}
