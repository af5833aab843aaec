// Prints a digest of results from all over the maths. crates/script/tests/script/maths.rs pins it,
// and tests/browser/examples.test.mjs compares the hosts by it.

import {
  Box3,
  CatmullRomCurve3,
  Color,
  CubicBezierCurve3,
  createNoise,
  defineSystem,
  EllipseCurve,
  Euler,
  ease,
  Line3,
  MathUtils,
  Matrix3,
  Matrix4,
  noise,
  Plane,
  QuadraticBezierCurve3,
  Quaternion,
  Ray,
  Sphere,
  Spherical,
  seededRandom,
  Triangle,
  Vector2,
  Vector4,
} from "trefoil";

defineSystem({
  id: "bits",
  run({ random, time }) {
    if (time.tick > 0) return;
    const dice = seededRandom(1),
      results = [];
    const v = () => dice.inSphere(9),
      n = () => dice.next();
    const q = () => new Quaternion().setFromEuler(new Euler().setFromVector3(v(), "YXZ"));
    const m = () => new Matrix4().compose(v(), q(), v()),
      c = () => new Color().setHSL(n(), n(), n());
    for (let round = 0; round < 20; round++) {
      const ray = new Ray(v(), dice.direction()),
        ball = new Sphere(v(), 9);
      const curves = [
        new CatmullRomCurve3([v(), v(), v(), v()]),
        new CubicBezierCurve3(v(), v(), v(), v()),
        new QuadraticBezierCurve3(v(), v(), v()),
        new EllipseCurve(n(), n(), 2, 3),
      ];
      results.push(
        v().applyQuaternion(q()).reflect(dice.direction()).clampLength(1, 2).cross(v()),
        v().angleTo(v()),
        v().applyMatrix4(m().invert().multiply(m())),
        new Vector2(n(), n()).rotateAround(v(), n()),
        q().slerp(q(), n()).multiply(q()).rotateTowards(q(), n()),
        q().lookAt(v(), v()),
        q().setFromUnitVectors(dice.direction(), dice.direction()),
        new Euler().setFromQuaternion(q()),
        new Matrix3().getNormalMatrix(m()).elements,
        new Vector4().setAxisAngleFromQuaternion(q()),
        c().lerpHSL(c(), n()).convertLinearToSRGB(),
        c().getHex(),
        MathUtils.damp(n(), n(), 4, n()),
        new Spherical().setFromVector3(v()).phi,
        ray.intersectSphere(ball, v()) ?? 0,
        new Box3().setFromPoints([v(), v()]).applyMatrix4(m()).distanceToPoint(v()),
        new Plane().setFromCoplanarPoints(v(), v(), v()).projectPoint(v(), v()),
        new Line3(v(), v()).closestPointToPoint(v(), true, v()),
        new Triangle(v(), v(), v()).getArea(),
        ...curves.flatMap((curve) => [curve.getPointAt(n()), curve.getTangentAt(n())]),
        createNoise({ seed: round, octaves: 3 })(...v()),
        noise(n()),
        noise(n(), n()),
        Object.values(ease).map((curve) => curve(n())),
        random.stream("a").next(),
      );
    }
    const numbers = results
      .flatMap((it) => (typeof it === "number" ? it : [...it]))
      .filter((it) => it !== "XYZ");
    const words = new Int32Array(Float64Array.from(numbers).buffer);
    console.log(
      numbers.every(Number.isFinite),
      words.reduce((sum, word) => (Math.imul(sum, 31) + word) | 0),
    );
  },
});
