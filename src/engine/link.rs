//! Replay links in the forms that slidysim uses.
