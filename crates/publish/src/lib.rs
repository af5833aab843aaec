//! Makes a game into a static site.
