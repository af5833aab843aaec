// A lit box with a shadow, in Babylon.js, with its side of the physics.

import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { Scene } from "@babylonjs/core/scene.js";

const engine = new Engine(document.querySelector("canvas"));
const scene = new Scene(engine);
const box = Object.assign(CreateBox("box"), { material: new PBRMaterial("box") });
scene.activeCamera = new FreeCamera("camera", Vector3.Backward());
new ShadowGenerator(1024, new DirectionalLight("sun", Vector3.Down())).addShadowCaster(box);
scene.enablePhysics(Vector3.Down(), new HavokPlugin());
box.metadata = new PhysicsAggregate(box, 3, { mass: 1 });
engine.runRenderLoop(() => scene.render());
