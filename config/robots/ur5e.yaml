# Universal Robots UR5e with a Robotiq 2F-85, under their ROS 2 drivers. See docs/robots.md.
format: 1
frame: base_link   # not `base`, which the teach pendant shows: that is turned by 180 degrees

arm:
  # From Lyrical on, it is /joint_trajectory_controller/follow_joint_trajectory.
  action: /scaled_joint_trajectory_controller/follow_joint_trajectory
  joints: [shoulder_pan_joint, shoulder_lift_joint, elbow_joint,
           wrist_1_joint, wrist_2_joint, wrist_3_joint]
  home: [-0.46, -2.123, 2.14, -1.588, -1.571, -0.46]
  wrench: /force_torque_sensor_broadcaster/wrench

tool:
  link: tool0
  mount: {xyz: [0, 0, 0.011]}   # Robotiq's coupling
  tcp: {xyz: [0, 0, 0.159], rpy_deg: [0, 0, -90]}
  urdf: package://airo_models/grippers/robotiq_2f_85/urdf/robotiq_2f_85.urdf
  urdf_joint: finger_joint

gripper:
  action: /robotiq_gripper_controller/gripper_cmd
  joint: robotiq_85_left_knuckle_joint
  open: 0.0
  closed: 0.7929
  width: 0.085
  halfway_width: 0.047

table: {height: 0.0, x: [0.32, 0.68], y: [-0.26, 0.26]}
workspace: {min: [-0.45, -0.75, -0.05], max: [0.95, 0.75, 0.95]}

stop_signals:
  - {name: safety mode, topic: /io_and_status_controller/safety_mode,
     type: ur_dashboard_msgs/msg/SafetyMode, field: mode, normal: [1, 2], latched: true}
  - {name: robot program, topic: /io_and_status_controller/robot_program_running,
     type: std_msgs/msg/Bool, normal: [1, 1], latched: true}
  - {name: speed scaling, topic: /speed_scaling_state_broadcaster/speed_scaling,
     type: std_msgs/msg/Float64, normal: [0.001, 100]}

simulation:
  urdf: package://airo_models/arms/ur5e/ur5e.urdf
  camera_at: [1.10, 0, 0.95]
  camera_aim: [0.50, 0, 0]
  gripper_action: ParallelGripperCommand
  gripper_stall: succeeds_early
  limits: {tool_speed: 0.6, contact_speed: 0.12, joint_speed: 2.0, joint_acceleration: 4.0}
