"""Voyager: the robot sets itself tasks, writes skills as code, verifies them and keeps them."""
