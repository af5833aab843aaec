//! Serves the editor, and keeps its tabs in step with the project's owner.
