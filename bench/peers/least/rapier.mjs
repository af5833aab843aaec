// A falling box in Rapier, whose wasm is a file of its own.

import { ColliderDesc, RigidBodyDesc, World } from "@dimforge/rapier3d";

const world = new World({ x: 0, y: -9.81, z: 0 });
world.createCollider(ColliderDesc.cuboid(1, 1, 1), world.createRigidBody(RigidBodyDesc.dynamic()));
world.step();
