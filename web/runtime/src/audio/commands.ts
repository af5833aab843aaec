// The numbers that the mixer gives: `Command` in crates/audio/src/mixer/command.rs. Each command is
// the count of its other numbers, its kind, and its fields in their order.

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
