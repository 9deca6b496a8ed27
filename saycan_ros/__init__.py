"""Instruct a robot arm in plain language: SayCan on ROS 2."""

import pkgutil

# In a checkout, the generated msg, srv and action packages lie in the install prefix.
__path__ = pkgutil.extend_path(__path__, __name__)
