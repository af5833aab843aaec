//! The engine as a WebAssembly module for browsers.
