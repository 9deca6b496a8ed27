"""Kinematics, grasps, paths, the hard checks, and running a checked plan."""
