"""Seeing what the robot did and why: charts, reports, replay and video. None of it needs ROS."""
