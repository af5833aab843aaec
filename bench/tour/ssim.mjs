// Structural similarity (Wang, Bovik, Sheikh and Simoncelli, 2004), with their window and constants.

const RADIUS = 5;
const SIGMA = 1.5;
const [C1, C2] = [(0.01 * 255) ** 2, (0.03 * 255) ** 2];

const bell = Array.from({ length: 2 * RADIUS + 1 }, (_, at) =>
  Math.exp(-((at - RADIUS) ** 2) / (2 * SIGMA ** 2)),
);
const WEIGHTS = bell.map((weight) => weight / bell.reduce((sum, it) => sum + it));

/** The mean over every whole window of red, green and blue. It is 1 for equal pictures. */
export function ssim(one, other) {
  const { width, height } = one;
  if (other.width !== width || other.height !== height) {
    throw new Error("the pictures differ in size");
  }
  let [sum, windows] = [0, 0];
  for (const channel of [0, 1, 2]) {
    const mean = (of) => {
      const pixel = (_, at) => of(one.data[4 * at + channel], other.data[4 * at + channel]);
      const values = Float64Array.from({ length: width * height }, pixel);
      return blur(blur(values, width, height), height, width - 2 * RADIUS);
    };
    const [x, y] = [mean((a) => a), mean((_, b) => b)];
    const [squares, products] = [mean((a, b) => a * a + b * b), mean((a, b) => a * b)];
    for (let at = 0; at < x.length; at++) {
      const [both, each] = [x[at] * y[at], x[at] ** 2 + y[at] ** 2];
      const structure = (2 * (products[at] - both) + C2) / (squares[at] - each + C2);
      sum += ((2 * both + C1) / (each + C1)) * structure;
    }
    windows += x.length;
  }
  return sum / windows;
}

/** Blurs each row, leaves its ends out, and makes a column of it. */
function blur(values, length, rows) {
  const blurred = new Float64Array((length - 2 * RADIUS) * rows);
  for (let row = 0; row < rows; row++) {
    for (let at = 0; at < length - 2 * RADIUS; at++) {
      for (let tap = 0; tap < WEIGHTS.length; tap++) {
        blurred[at * rows + row] += WEIGHTS[tap] * values[row * length + at + tap];
      }
    }
  }
  return blurred;
}
