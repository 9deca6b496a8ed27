"""A MuJoCo table, arm and camera that stand in for hardware."""
