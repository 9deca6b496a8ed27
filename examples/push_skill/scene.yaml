# A bowl with room to be pushed to the middle.
objects:
  - {shape: bowl, color: green, at: [0.48, -0.18]}
  - {shape: block, color: red, at: [0.66, -0.18]}
