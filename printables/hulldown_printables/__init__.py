"""Cards, sheets and play aids as PDF. `pack` is the way in; `options` and `contents` load no PDF library."""
