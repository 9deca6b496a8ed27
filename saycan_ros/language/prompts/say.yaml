# Episodes that show the model how steps follow from what is seen. A step is a skill's name and
# arguments: its wording comes from the skill's declaration. An episode is left out if the robot
# lacks one of its skills.
introduction: A robot arm picks its next step. If there is no obstacle, the step achieves the aim.
episodes:
  - task: nut and key in the jar, and shut the locker
    turns:
      - scene: [the lid is on the book, the locker is closed]
        aim: the big nut in the tall jar
        step: [put_in, big nut, tall jar]
        failed: it slipped
      - aim: the big nut in the tall jar
        step: [put_in, big nut, tall jar]
      - aim: the key in the tall jar
        obstacles: [the key is not seen, the locker is closed]
        step: [open, locker]
      - aim: the key in the tall jar
        step: [put_in, key, tall jar]
      - aim: the locker closed
        step: [close, locker]
      - step: [done]
  - task: book to the edge, and lift the pen
    turns:
      - aim: the book at the far edge
        obstacles: [the lid is on the book]
        step: [put_down, lid]
      - aim: the book at the far edge
        obstacles: [holding the book]
        step: [place_at, book, far edge]
      - aim: holding the black pen
        step: [pick, black pen]
