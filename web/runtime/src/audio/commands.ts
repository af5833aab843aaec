// The numbers that the mixer gives: `Command` in crates/audio/src/mixer/command.rs.

export const Op = {
  files: 0,
  bus: 1,
  room: 2,
  start: 3,
  tone: 4,
  file: 5,
  steer: 6,
  stop: 7,
  midi: 8,
} as const;

/** Each command's kind, and its fields in their order. */
export function* commandsOf(numbers: Float64Array): Generator<[op: number, fields: Float64Array]> {
  for (let at = 0; at < numbers.length; at += 1 + numbers[at]) {
    yield [numbers[at + 1], numbers.subarray(at + 2, at + 1 + numbers[at])];
  }
}
