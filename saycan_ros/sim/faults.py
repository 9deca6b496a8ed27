"""The ways in which real drivers and cameras go wrong, as switches on the simulator."""

from dataclasses import dataclass


@dataclass
class Faults:
    inactive: bool = False
    """The trajectory controller is visible but rejects every goal."""
    mute: bool = False
    """It stops, as after a pendant stop, and never answers a goal or a cancel again."""
    silent_preemption: bool = False
    """A preempted goal never gets a result, as up to ros2_controllers 4.40.1."""
    lag_s: float = 0.0
    """The arm follows this much later, and the controller checks no tolerance."""
    speed_scaling: float = 1.0
    """The pendant's slider. At 0 the motion is paused, and goes on when it rises."""
    safety_mode: float = 1.0
    """As in ur_dashboard_msgs/SafetyMode. Above 2 the motion is paused."""
    controller_clock_s: float = 0.0
    """How far the controller's clock is ahead of its clients'."""
    gripper_jammed: bool = False
    push_n: float = 0.0
    """Added to what the force sensor reads."""
    no_joint_states: bool = False
    frozen_joint_states: bool = False
    """The last joint state is sent again and again."""
    untidy_joint_states: bool = False
    """Names are shuffled, velocities are NaN, and the gripper comes in a message of its own."""
    no_camera: bool = False
    frozen_camera: bool = False
    """The last frame is sent again and again."""
    camera_clock_s: float = 0.0
    unaligned_depth: bool = False
    mislabelled_depth: bool = False
    """Depth is not aligned, but has the colour camera's frame id."""
    empty_depth: bool = False
    depth_units_per_m: float = 1000.0
    stale_camera_info: bool = False
    """It describes half the resolution."""
    camera_slid_m: float = 0.0
    """To its right, since it was calibrated."""
    camera_turned_deg: float = 0.0
    """About the vertical, since it was calibrated."""
    board: bool = False
    """The calibration board is on the hand, or on the table for a camera on the wrist."""
    message_loss: float = 0.0
    """The share of joint states and images that is lost."""

    @property
    def scaling(self) -> float:
        return 0.0 if self.safety_mode > 2 else self.speed_scaling
