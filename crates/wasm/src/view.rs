//! What view scripts read, and the messages that they send.
