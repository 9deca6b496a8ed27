# Episodes that show the model how steps follow from what is seen. A step is a skill's name and
# arguments: its wording comes from the skill's declaration. An episode is left out if the robot
# lacks one of its skills.
introduction: A robot arm does each task one step at a time.
episodes:
  - task: get the key into the jar and shut the locker
    turns:
      - left: the key in the jar; the locker closed
        but: the key is not seen; the locker is closed
        step: [open, locker]
      - left: the key in the jar; the locker closed
        step: [put_in, key, jar]
        failed: it slipped
      - left: the key in the jar; the locker closed
        step: [put_in, key, jar]
      - left: the locker closed
        step: [close, locker]
      - step: [done]
  - task: book to the near edge, then lift the pen
    things: book, lid, pen
    now: the lid is on the book
    turns:
      - left: the book at the near edge; holding the pen
        but: the lid is on the book
        step: [put_down, lid]
      - left: the book at the near edge; holding the pen
        but: holding the book
        step: [place_at, book, near edge]
      - left: holding the pen
        step: [pick, pen]
      - step: [done]
