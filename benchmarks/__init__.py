"""Measurements of the running product, and the rig that they and the tests share."""
