//! Compiles TypeScript with oxc and runs it in QuickJS.
