//! Assembles the plugins behind the one API that both hosts bind.
