//! minhp as WebAssembly, for its page alone.
//!
//! Values cross as JSON, with the types that `web/src/library.ts` declares. An input that is
//! refused is thrown, as the JSON of a `Refusal`.

mod check;
mod folder;
mod lesson;
mod reading;
mod rules;
mod words;
mod workbench;
