// `number.toString(radix)` for scripts. The language leaves its digits open for every radix but 10,
// and V8 and QuickJS choose differently, as in the idiom `Math.random().toString(36)`.

function digits(value: number, radix: number): string {
  if (radix === 10 || !Number.isFinite(value)) return String(value);
  if (value < 0) return `-${digits(-value, radix)}`;
  let written = Math.floor(value);
  let fraction = value - written;
  let text = BigInt(written).toString(radix) + (fraction > 0 ? "." : "");
  const base = Math.trunc(radix);
  // Stops once the digits hold as much as a double does.
  while (fraction > 0 && written < 2 ** 52) {
    const digit = Math.min(Math.floor(fraction * base), base - 1);
    fraction = fraction * base - digit;
    written = written * base + digit;
    text += digit.toString(base);
  }
  return text;
}

/** What `target.toString(radix)` is called on. Anything but a number keeps its own. */
export function numeral(target: unknown): unknown {
  return typeof target === "number" ? { toString: (radix = 10) => digits(target, radix) } : target;
}
