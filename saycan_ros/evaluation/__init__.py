"""Measurements. The only package that may read the simulator's true state."""
