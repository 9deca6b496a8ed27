"""Instruct a robot arm in plain language: SayCan on ROS 2."""
