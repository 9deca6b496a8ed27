# Wordings to tune on, by suite and task. Episodes take them in turn.
tabletop:
  pick and place:
    - put the {block} {at_target}
    - The {block} goes {at_target}.
    - take the {block} and set it {at_target}
    - can you place the {block} {at_target}?
  stack all:
    - make a tower out of the blocks
    - Pile the blocks on top of each other.
    - put every block into one stack
    - could you stack up the blocks?
  all at a place:
    - move every block to the {place}
    - The blocks should all be {at_place}.
    - gather the blocks {at_place}
    - please take each block over to the {place}
  all in a bowl:
    - move every block into the {bowl}
    - Collect the blocks in the {bowl}.
    - the {bowl} should hold all of the blocks
    - drop each block in the {bowl} please
  different corners:
    - move each block to a corner of its own
    - Spread the blocks over the corners, one per corner.
    - every block goes to a separate corner
    - put the blocks in corners so that no two share one
  matching bowls:
    - put each block in the bowl of the same color
    - Sort the blocks into the bowls by colour.
    - match the blocks to the bowls
    - every block goes into the bowl that has its color
  mismatched bowls:
    - put each block in a bowl of a different color
    - Move the blocks into bowls that don't match them.
    - every block goes in a bowl, but not one of its own colour
    - place the blocks in non-matching bowls
  stack at a place:
    - make a tower of the blocks {at_place}
    - Pile the blocks on top of each other {at_place}.
    - move the blocks to the {place} as one stack
    - at the {place}, stack up every block
spatial:
  side of a bowl:
    - move the block {side} of the {bowl} to the {place}
    - Put the block that is on the {side} of the {bowl} {at_place}.
    - take the block on the {bowl}'s {side} to the {place}
  nearest a bowl:
    - move the block nearest the {bowl} to the {place}
    - Put the closest block to the {bowl} {at_place}.
    - take the block that is nearest to the {bowl} and set it {at_place}
  farthest from a bowl:
    - move the block farthest from the {bowl} to the {place}
    - Put the most distant block from the {bowl} {at_place}.
    - take the block that is furthest away from the {bowl} and set it {at_place}
  nth from a side:
    - move the {nth} block from the {side} to the {place}
    - Starting from the {side}, put the {nth} block {at_place}.
    - take the block that is {nth} from the {side} and set it {at_place}
  a little to one side:
    - put the {block} a bit {towards} the {bowl}
    - Move the {block} so it is just {towards} the {bowl}.
    - set the {block} down slightly {towards} the {bowl}
  corner nearest a bowl:
    - move the {block} to the corner nearest the {bowl}
    - Put the {block} in the closest corner to the {bowl}.
    - take the {block} to the corner that the {bowl} is nearest to
  in a line:
    - line up the blocks
    - Put the blocks in a row.
    - make a straight line out of all the blocks
feasibility:
  out of reach:
    - put a block in the {bowl}
    - Move one of the blocks into the {bowl}.
    - the {bowl} needs a block in it
  too wide:
    - put something {color} in the {tray}
    - Move one {color} thing onto the {tray}.
    - the {tray} needs any {color} object in it
  covered:
    - put the {block} in the {bowl}
    - Move the {block} into the {bowl}.
    - the {block} goes in the {bowl}
  in a closed drawer:
    - put the {block} from the drawer in the {bowl}
    - The {block} is in the drawer. Move it to the {bowl}.
    - take the {block} out of the drawer and put it in the {bowl}
  nothing does:
    - put the {thing} in the {tray}
    - Move the {thing} onto the {tray}.
    - the {thing} goes in the {tray}
ambiguous:
  two blocks:
    - put the block in the {target}
    - Move the block into the {target}.
    - the cube goes in the {target}
  two bowls:
    - put the {item} in the bowl
    - Move the {item} into the bowl.
    - the {item} goes in the bowl
  two of a colour:
    - put the {color} thing in the {target}
    - Move the {color} one into the {target}.
    - the {color} object goes in the {target}
  two beside a bowl:
    - put the block next to the {bowl} {at_place}
    - Move the block beside the {bowl} to the {place}.
    - the block by the {bowl} goes {at_place}
  two containers:
    - put the {item} in the container
    - Move the {item} into that container.
    - the {item} goes in there
  vague reference:
    - put it in the {target}
    - Move that thing into the {target}.
    - this one goes in the {target}
  any block:
    - put any block in the {target}
    - Move a block into the {target}.
    - one of the blocks goes in the {target}
  any corner:
    - put the {item} in a corner
    - Move the {item} to any corner.
    - the {item} goes in one of the corners
