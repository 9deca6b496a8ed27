"""Exit statuses."""

DONE, NOT_DONE, BAD_INPUT, INTERRUPTED = 0, 1, 2, 130
