//! Sprites, trails, text and lines, for `web/runtime/src/presenter/flats`.
