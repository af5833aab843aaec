//! Characters, camera rigs and health.
