# Metres in the robot's base frame: +x away from the robot, +y to its left. See docs/scenes.md.
objects:
  - {shape: cup, color: red, at: [0.45, -0.15]}
  - {shape: tray, color: blue, at: [0.55, 0.15]}
  - {shape: bowl, color: green, at: [0.35, 0.20]}
  - {shape: block, color: yellow, at: [0.60, -0.05]}
  - {shape: block, color: pink, above: yellow block}
  - {shape: drawer, name: drawer, at: [0.35, -0.40], open: false}
  - {shape: block, color: cyan, inside: drawer}
zones:
  loading area: [0.65, 0.25]
