//! Screens, for web/runtime/src/ui.
