# Episodes that show the model how steps follow from what is seen. A step is a skill's name and
# arguments: its wording comes from the skill's declaration. An episode is left out if the robot
# lacks one of its skills. A tuned model is not shown them.
introduction: A robot arm picks its next step.
episodes:
  - task: nut in the jar, key on the book
    turns:
      - aim: the big nut is in the tall jar
        step: [put_in, big nut, tall jar]
        failed: it slipped
      - aim: the big nut is in the tall jar
        step: [put_in, big nut, tall jar]
      - aim: the key is on the book
        obstacles: [the locker is closed]
        step: [open, locker]
      - aim: the key is on the book
        obstacles: [the gray lid is on the key]
        step: [put_down, gray lid]
      - aim: the key is on the book
        step: [put_on, key, book]
      - step: [done]
