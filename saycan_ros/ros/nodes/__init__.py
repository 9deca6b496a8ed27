"""One thin file per node: convert, call, convert."""
