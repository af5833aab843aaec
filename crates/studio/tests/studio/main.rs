//! The Animation panel's logic, with no page.

mod graphs;
mod puppets;
