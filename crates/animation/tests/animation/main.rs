//! Tests of `trefoil-animation`, in one binary.

mod figure;
mod motion;
mod pose;
