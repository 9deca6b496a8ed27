"""A second camera, placed for people to watch the whole arm at work."""

import numpy as np

from saycan_ros.core.geometry import looking_from
from saycan_ros.sim.camera import Optics, RayCamera
from saycan_ros.sim.world import World

SIZE, FIELD_DEG, RATE = (520, 400), 42.0, 10.0


def spectator_camera(world: World) -> RayCamera:
    reach_m, top = world.profile.table.x[1], (0.0, 0.0, world.profile.table.height)
    eye, aim = np.multiply(reach_m, [(1.85, 1.15, 1.15), (0.55, -0.1, 0.27)]) + top
    optics = Optics(color_noise=0.0, ambient=0.5)
    return RayCamera(world.model, looking_from(eye, aim), *SIZE, FIELD_DEG, optics)
