//! The starter kit: its files, its models and its clips.

mod clips;
mod models;
