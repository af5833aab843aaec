//! Tests of the log, replays and snapshots. Scripts are tested with their hosts.

mod edits;
mod replays;
mod revisits;
mod scene;
mod ticks;
