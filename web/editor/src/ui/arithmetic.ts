// What may be typed into a number's field: sums such as `2*(1.5+0,25)`.

/** The value of `text`, or `undefined` if it has none. A comma is a decimal point. */
export function evaluate(text: string): number | undefined {
  const plain = text.replaceAll(",", ".").replaceAll("−", "-");
  const tokens: string[] = plain.match(/(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?|\S/gi) ?? [];
  if (tokens.length > MAX_TOKENS) return undefined;
  const take = (token: string): boolean => tokens[0] === token && tokens.shift() === token;

  const term = (): number => {
    if (take("-")) return -term();
    if (take("+")) return term();
    if (!take("(")) return Number(tokens.shift() ?? Number.NaN);
    const inner = sum();
    return take(")") ? inner : Number.NaN;
  };
  const product = (): number => {
    for (let value = term(); ; ) {
      if (take("*")) value *= term();
      else if (take("/")) value /= term();
      else return value;
    }
  };
  const sum = (): number => {
    for (let value = product(); ; ) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  };

  const value = sum();
  return tokens.length === 0 && Number.isFinite(value) ? value : undefined;
}

const MAX_TOKENS = 200;

/** A number as a field shows it: with no more digits than a 32-bit float has. */
export function formatNumber(value: number, decimals = 4): string {
  const short = Number.isInteger(value) ? value : Number(value.toPrecision(7));
  return String(Number(short.toFixed(decimals)) || Number(value.toPrecision(2)));
}
