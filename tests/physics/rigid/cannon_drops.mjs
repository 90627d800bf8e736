// Plays drops in cannon-es, an independent physics engine, for test_against_cannon.py.
// Reads the drops as JSON. Writes, for each loose body, its centre and axes after every tick.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(new URL("../../../web/package.json", import.meta.url));
const { Body, Box, Sphere, Vec3, World } = require("cannon-es");

const TICK = 0.01; // seconds
const STEPS_A_TICK = 4; // cannon-es lets boxes sink in by one step's travel, so keep that short
const AXES = [Vec3.UNIT_X, Vec3.UNIT_Y, Vec3.UNIT_Z];

function makeBody({ size, radius, position, mass = 0, angles = [0, 0, 0], velocity, spin }) {
  const shape = radius ? new Sphere(radius) : new Box(new Vec3(...size).scale(0.5));
  const type = mass ? Body.DYNAMIC : velocity ? Body.KINEMATIC : Body.STATIC;
  const body = new Body({ mass, shape, type, linearDamping: 0, angularDamping: 0 });
  // cannon-es would give a ball the inertia of the box around it.
  if (radius && mass) body.invInertia.set(...AXES.map(() => 2.5 / (mass * radius ** 2)));
  body.position.set(...position);
  // Turn it only now: cannon-es takes a body's inertia from its upright bounding box.
  body.quaternion.setFromEuler(...angles.map((degrees) => (degrees * Math.PI) / 180), "XYZ");
  body.updateInertiaWorld(true);
  body.aabbNeedsUpdate = true;
  if (velocity) body.velocity.set(...velocity);
  if (spin) body.angularVelocity.set(...spin);
  return body;
}

function pose(body) {
  const axes = AXES.map((axis) => body.quaternion.vmult(axis).toArray());
  return { position: body.position.toArray(), axes };
}

function play({ boxes, friction, bounce, ticks }) {
  const world = new World({ gravity: new Vec3(0, 10, 0) });
  world.solver.iterations = 50;
  Object.assign(world.defaultContactMaterial, { friction, restitution: bounce });
  // Its contacts are springs, which by default take 8% off the push of a bounce.
  if (bounce) world.defaultContactMaterial.contactEquationRelaxation = 300;
  const bodies = boxes.map(makeBody);
  for (const body of bodies) world.addBody(body);
  return Array.from({ length: ticks }, () => {
    for (let step = 0; step < STEPS_A_TICK; step++) world.step(TICK / STEPS_A_TICK);
    return bodies.filter((body) => body.mass).map(pose);
  });
}

console.log(JSON.stringify(JSON.parse(readFileSync(0, "utf8")).map(play)));
