# The UR5e with a depth camera on its wrist, looking past the fingers. See docs/cameras.md.
format: 1
base: ur5e

arm:
  home: [-0.323, -1.762, 1.508, -1.316, -1.571, -0.323]   # high over the table's middle

camera:
  mount: wrist
  body: {min: [-0.045, -0.08, 0.0], max: [0.045, -0.03, 0.028]}
  min_range: 0.2
  look_from:
    - [-0.72, -1.55, 1.22, -1.24, -1.571, 0.85]   # over the right side, a quarter turn round

simulation:
  camera_on_wrist: {xyz: [0, -0.06, 0.03]}
