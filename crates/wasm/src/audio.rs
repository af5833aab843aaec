//! Sound, for web/runtime/src/audio.
