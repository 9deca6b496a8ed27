# The demo scene for a small arm, such as the SO-101.
objects:
  - {shape: block, color: red, at: [0.22, -0.07]}
  - {shape: tray, color: blue, at: [0.22, 0.11]}
