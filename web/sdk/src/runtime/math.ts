// The `Math` that scripts see. What the language defines exactly is the host's own; the rest is
// Rust's libm, whose results are the same natively and in WebAssembly.

import { MATH_FUNCTIONS, type Port } from "../host/port.ts";

const EXACT = [
  ...["E", "LN10", "LN2", "LOG10E", "LOG2E", "PI", "SQRT1_2", "SQRT2"],
  ...[
    "abs",
    "ceil",
    "clz32",
    "floor",
    "fround",
    "imul",
    "max",
    "min",
    "round",
    "sign",
    "sqrt",
    "trunc",
  ],
];

export function createMath(port: Port, random: () => number): Math {
  const { math, sin, cos } = port;
  const [atan2, pow, hypot] = ["atan2", "pow", "hypot"].map((name) => MATH_FUNCTIONS.indexOf(name));
  function length(...sides: number[]): number {
    let sum = Math.abs(sides[0] ?? 0);
    for (let index = 1; index < sides.length; index++) sum = math(hypot, sum, +sides[index]);
    return sum;
  }
  // The unary plus converts as `Math` does; the hosts' bindings would each do it their own way.
  const members = Object.fromEntries([
    ...EXACT.map((name) => [name, Math[name as keyof Math]]),
    ...MATH_FUNCTIONS.map((name, index) => [name, (x: number) => math(index, +x, 0)]),
    ...(sin && cos
      ? [
          ["sin", (x: number) => sin(+x)],
          ["cos", (x: number) => cos(+x)],
        ]
      : []),
    ["atan2", (y: number, x: number) => math(atan2, +y, +x)],
    ["pow", (x: number, y: number) => math(pow, +x, +y)],
    ["hypot", length],
    ["random", random],
  ]);
  return Object.freeze(members);
}
