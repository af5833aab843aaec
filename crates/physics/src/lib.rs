//! Rigid bodies, joints and collision queries on Rapier.
