//! Schemas, the world, the schedule, input, hashes and snapshots.
