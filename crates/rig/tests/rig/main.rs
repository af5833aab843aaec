//! Maps and retargets figures that the tests build.

mod figure;
mod humanoid;
mod names;
mod poses;
mod twins;
