//! Cooks source models into what the engine and the presenter load.
