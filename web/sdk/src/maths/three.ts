// The part of Three.js that scripts get. xtask/driver/src/sdk.rs bundles this file on its own, as
// the text of a function of `Math` and `console`, which library.ts evaluates.

export { Curve } from "three/src/extras/core/Curve.js";
export { CurvePath } from "three/src/extras/core/CurvePath.js";
export * from "three/src/extras/curves/Curves.js";
export { Box2 } from "three/src/math/Box2.js";
export { Box3 } from "three/src/math/Box3.js";
export { Color } from "three/src/math/Color.js";
export { Cylindrical } from "three/src/math/Cylindrical.js";
export { Euler } from "three/src/math/Euler.js";
export { Line3 } from "three/src/math/Line3.js";
export { MathUtils } from "three/src/math/MathUtils.js";
export { Matrix3 } from "three/src/math/Matrix3.js";
export { Matrix4 } from "three/src/math/Matrix4.js";
export { Plane } from "three/src/math/Plane.js";
export { Quaternion } from "three/src/math/Quaternion.js";
export { Ray } from "three/src/math/Ray.js";
export { Sphere } from "three/src/math/Sphere.js";
export { Spherical } from "three/src/math/Spherical.js";
export { Triangle } from "three/src/math/Triangle.js";
export { Vector2 } from "three/src/math/Vector2.js";
export { Vector3 } from "three/src/math/Vector3.js";
export { Vector4 } from "three/src/math/Vector4.js";
