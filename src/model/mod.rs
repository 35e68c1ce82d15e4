//! GObjects and list models over the engine, the solver and the store.
