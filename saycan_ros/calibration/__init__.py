"""Hand-eye calibration from a ChArUco board. See docs/cameras.md."""
