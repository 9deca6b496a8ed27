"""Preflight checks. They listen and ask; none of them sends a goal."""
