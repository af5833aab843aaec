//! A project on disk: opening, checking, cooking and saving it.
