// The motion of `physics`, for every peer: Rapier's SIMD build, with the settings that Trefoil gives a
// body and a collider by default. Both leave the solver's own settings alone.

import { ColliderDesc, init, RigidBodyDesc, World } from "@dimforge/rapier3d-simd-compat";
import { Matrix4, Quaternion, Vector3 } from "three";
import { TICKS_PER_SECOND } from "../scenes.mjs";

const BODY = { mass: 1, friction: 0.6, angularDamping: 0.05 };

function collider({ shape, size, radius }) {
  const description =
    shape === "sphere"
      ? ColliderDesc.ball(radius)
      : ColliderDesc.cuboid(...size.map((side) => side / 2));
  return description.setFriction(BODY.friction);
}

/** Each thing falls. */
export async function bodies({ things, meshes, floor }, isTuned) {
  await init();
  const world = new World({ x: 0, y: -9.81, z: 0 });
  world.timestep = 1 / TICKS_PER_SECOND;
  world.createCollider(collider(floor).setTranslation(...floor.offset));
  const all = things.map(({ mesh, x, y, z, rotation }) => {
    const body = world.createRigidBody(
      RigidBodyDesc.dynamic()
        .setTranslation(x, y, z)
        .setRotation(new Quaternion(...rotation))
        .setAngularDamping(BODY.angularDamping),
    );
    world.createCollider(collider(meshes[mesh].collider).setMass(BODY.mass), body);
    return body;
  });

  const [position, rotation] = [new Vector3(), { x: 0, y: 0, z: 0, w: 1 }];
  const [turn, matrix, one] = [new Quaternion(), new Matrix4(), new Vector3(1, 1, 1)];
  return {
    step: isTuned ? () => stepPipeline(world) : () => world.step(),

    each(_seconds, put) {
      for (let index = 0; index < all.length; index++) {
        put(index, all[index].translation(), all[index].rotation());
      }
    },

    /** Poses are read into objects that are used again. */
    writer({ members, matrices }) {
      const own = members.map((index) => all[index]);
      return () => {
        for (let at = 0; at < own.length; at++) {
          own[at].translation(position);
          turn.copy(own[at].rotation(rotation));
          matrix.compose(position, turn, one).toArray(matrices, 16 * at);
        }
      };
    },

    velocities: () => all.map((body) => body.linvel()).map(({ x, y, z }) => [x, y, z]),
  };
}

/** `World.step` also goes through every body and collider, to see whether a soft body tore. */
function stepPipeline(world) {
  world.physicsPipeline.step(
    world.gravity,
    world.integrationParameters,
    world.islands,
    world.broadPhase,
    world.narrowPhase,
    world.bodies,
    world.colliders,
    world.softBodies,
    world.impulseJoints,
    world.multibodyJoints,
    world.ccdSolver,
  );
}
