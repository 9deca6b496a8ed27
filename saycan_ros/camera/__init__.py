"""From a driver's bytes to a frame that can be trusted. See docs/cameras.md."""
