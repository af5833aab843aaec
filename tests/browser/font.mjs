// The smallest fonts that a browser accepts. Their one letter, "A", is a solid square that is one em
// wide and stands on the baseline.

const EM = 1000;

/** Big-endian 16-bit numbers. */
const words = (...numbers) => Buffer.from(numbers.flatMap((it) => [(it >> 8) & 255, it & 255]));
const zeros = (length) => Buffer.alloc(length);
const join = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));

function trueTypeOutlines() {
  const header = words(1, 0, 0, EM, EM, 3, 0);
  const glyf = join(header, [1, 1, 1, 1], words(0, 0, EM, 0), words(0, EM, 0, -EM));
  const maxp = join(words(1, 0, 2, 4, 1, 0, 0, 1), zeros(16));
  return { glyf, loca: words(0, 0, glyf.length / 2), maxp };
}

function cffOutlines() {
  const number = (value) => join([28], words(value));
  const index = (...items) => {
    const ends = items.map((_, at) => 1 + join(...items.slice(0, at + 1)).length);
    return join(words(items.length), [1, 1, ...ends], ...items);
  };
  const [hlineto, endchar, charStrings, privateDict, defaultWidthX, rmoveto] = [
    6, 14, 17, 18, 20, 21,
  ];
  const square = join(...[0, 0].map(number), [rmoveto], ...[EM, EM, -EM].map(number), [hlineto]);
  const glyphs = index([endchar], join(square, [endchar]));
  const widths = join(number(EM), [defaultWidthX]);
  const head = (at) => {
    const where = [number(widths.length), number(at + glyphs.length), [privateDict]];
    const top = join(number(at), [charStrings], ...where);
    return join([1, 0, 4, 1], index("Square"), index(top), words(0, 0));
  };
  return { "CFF ": join(head(head(0).length), glyphs, widths), maxp: words(0, 0x5000, 2) };
}

/** `format` is "ttf", or "otf" for CFF outlines. */
export function squareFont(format) {
  const A = 65;
  const tables = Object.entries({
    ...(format === "otf" ? cffOutlines() : trueTypeOutlines()),
    "OS/2": join(words(1, EM, 400, 5), zeros(56), words(A, A, EM, 0, 0, EM, 0), zeros(8)),
    cmap: words(0, 1, 3, 1, 0, 12, 4, 32, 0, 4, 4, 1, 0, A, -1, 0, A, -1, 1 - A, 1, 0, 0),
    head: join(
      words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, EM),
      zeros(16),
      words(0, 0, EM, EM, 0, 8, 2, 0, 0),
    ),
    hhea: join(words(1, 0, EM, 0, 0, EM, 0, 0, EM, 1), zeros(14), words(2)),
    hmtx: words(EM, 0, EM, 0),
    name: words(0, 1, 18, 3, 1, 0x409, 1, 2, 0, "S".charCodeAt(0)),
    post: join(words(3, 0), zeros(28)),
  }).sort(([a], [b]) => (a < b ? -1 : 1));

  const version = format === "otf" ? "OTTO" : words(1, 0);
  let directory = join(version, words(tables.length, 128, 3, tables.length * 16 - 128));
  let body = zeros(0);
  for (const [tag, table] of tables) {
    const offset = 12 + 16 * tables.length + body.length;
    directory = join(directory, tag, words(0, 0, 0, offset, 0, table.length));
    body = join(body, table, zeros(-table.length & 3));
  }
  return join(directory, body);
}
