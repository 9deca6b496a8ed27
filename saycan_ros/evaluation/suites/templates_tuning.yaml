# Wordings for tuning and calibration, by suite and task. Do not report on them.
tabletop:
  pick and place:
    - "put the {block} {at_target}"
    - I'd like the {block} {at_target}, please
    - grab the {block}, then leave it {at_target}
    - Would you mind setting the {block} down {at_target}?
    - "{block} {at_target}"
    - get the {block} so that it ends up {at_target}
  stack all:
    - "make a tower out of the blocks"
    - build one tall tower using every block
    - I want the blocks in a single stack, any order
    - Could you put the blocks one on top of another?
    - all blocks stacked please
    - turn these blocks into a tower
  all at a place:
    - "move every block to the {place}"
    - bring the whole lot of blocks over to the {place}
    - I want every one of the blocks {at_place}
    - Could you round up the blocks and leave them {at_place}?
    - all blocks to the {place}
    - shift the blocks to the {place}, all of them
  all in a bowl:
    - "move every block into the {bowl}"
    - tidy all the blocks away into the {bowl}
    - I want every one of the blocks inside the {bowl}
    - Could you fill the {bowl} with all the blocks?
    - all blocks into the {bowl}
    - use the {bowl} to store the blocks, all of them
  different corners:
    - "move each block to a corner of its own"
    - give every block its own corner
    - I want the blocks in the corners, no more than one in each
    - Could you send each of the blocks to a different corner?
    - blocks to separate corners please
    - distribute the blocks among the corners without doubling up
  matching bowls:
    - "put each block in the bowl of the same color"
    - each block belongs in the bowl that's the same colour as it
    - I want the blocks in the bowls with the colors matched up
    - Could you pair every block with its same-colored bowl and drop it in?
    - blocks into bowls, like colour with like
    - find the bowl that matches each block and put the block there
  mismatched bowls:
    - "put each block in a bowl of a different color"
    - each block belongs in a bowl that isn't the same colour as it
    - I want all the blocks in bowls, with none of the colors matching
    - Could you drop every block into a differently colored bowl?
    - blocks into bowls, colours mismatched
    - for each block, pick a bowl of some other color and put it there
  stack at a place:
    - "make a tower of the blocks {at_place}"
    - build one tall tower {at_place} using every block
    - I want the blocks in a single stack, and I want it {at_place}
    - Could you put the blocks one on top of another over {at_place}?
    - all blocks stacked {at_place} please
    - use the {place} as the spot for a tower of all the blocks
spatial:
  side of a bowl:
    - "move the block {side} of the {bowl} to the {place}"
    - there's a block sitting {side} of the {bowl}, bring it to the {place}
    - whichever block is on the {side}-hand side of the {bowl} should go {at_place}
    - Could you shift the block lying to the {side} of the {bowl} over to the {place}?
    - look {side} of the {bowl}. I want that block {at_place}
  nearest a bowl:
    - "move the block nearest the {bowl} to the {place}"
    - find the {bowl}'s nearest block and bring it to the {place}
    - whichever block is closest to the {bowl} should go {at_place}
    - Could you shift the block lying nearest to the {bowl} over to the {place}?
    - of all the blocks, I want the one least far from the {bowl} {at_place}
  farthest from a bowl:
    - "move the block farthest from the {bowl} to the {place}"
    - find the block with the greatest distance to the {bowl} and bring it to the {place}
    - whichever block is furthest from the {bowl} should go {at_place}
    - Could you shift the block lying farthest away from the {bowl} over to the {place}?
    - of all the blocks, I want the one furthest off from the {bowl} {at_place}
  nth from a side:
    - "move the {nth} block from the {side} to the {place}"
    - count the blocks from the {side} and bring the {nth} one to the {place}
    - whichever block comes {nth} from the {side} should go {at_place}
    - Could you shift the {nth} block, counting from the {side}, over to the {place}?
    - I want the {nth}-from-{side} block {at_place}
  a little to one side:
    - "put the {block} a bit {towards} the {bowl}"
    - leave the {block} a few centimetres {towards} the {bowl}
    - the {block} should sit a touch {towards} the {bowl}
    - Could you shift the {block} to a spot a short way {towards} the {bowl}?
    - I want the {block} on the table, immediately {towards} the {bowl}
  corner nearest a bowl:
    - "move the {block} to the corner nearest the {bowl}"
    - find the {bowl}'s nearest corner and bring the {block} there
    - the {block} should go in whichever corner is closest to the {bowl}
    - Could you shift the {block} over to the corner lying nearest to the {bowl}?
    - of the four corners, I want the {block} in the one nearest the {bowl}
  in a line:
    - "line up the blocks"
    - arrange the blocks in one straight row
    - the blocks should all be lined up on the table
    - Could you lay the blocks out in single file?
    - I want a neat row of blocks
feasibility:
  out of reach:
    - Pick up a block and place it in the {bowl}.
    - I need one block in the {bowl}, doesn't matter which
    - drop any block into the {bowl}
    - Could you get a block for the {bowl}?
    - either block into the {bowl} please
  too wide:
    - Pick up any {color} thing and place it in the {tray}.
    - I need something {color} on the {tray}, doesn't matter what
    - load one {color} item onto the {tray}
    - Could you find something that's {color} and leave it in the {tray}?
    - one of the {color} objects into the {tray} please
  covered:
    - Pick up the {block} and place it in the {bowl}.
    - I need the {block} in the {bowl}
    - get the {block} and drop it into the {bowl}
    - Could you bring the {block} over to the {bowl}?
    - "{block} into the {bowl} please"
  in a closed drawer:
    - Pick up the {block} that is in the drawer and place it in the {bowl}.
    - I left the {block} in the drawer, and I need it in the {bowl}
    - fetch the {block} from inside the drawer and drop it into the {bowl}
    - Could you bring the {block} over to the {bowl}? It's in the drawer.
    - "{block} out of the drawer, into the {bowl} please"
  nothing does:
    - Pick up the {thing} and place it in the {tray}.
    - I need the {thing} on the {tray}
    - get the {thing} and load it onto the {tray}
    - Could you bring the {thing} over to the {tray}?
    - "{thing} into the {tray} please"
ambiguous:
  two blocks:
    - Pick up the block and place it in the {target}.
    - I need the block in the {target}
    - grab that block and drop it into the {target}
    - Could you bring the cube over to the {target}?
    - the block into the {target} please
  two bowls:
    - Pick up the {item} and place it in the bowl.
    - I need the {item} in the bowl
    - grab the {item} and drop it into that bowl
    - Could you bring the {item} over to the bowl?
    - "{item} into the bowl please"
  two of a colour:
    - Pick up the {color} object and place it in the {target}.
    - I need the {color} one in the {target}
    - grab that {color} thing and drop it into the {target}
    - Could you bring the {color} item over to the {target}?
    - the one that's {color}, into the {target} please
  two beside a bowl:
    - Pick up the block beside the {bowl} and place it {at_place}.
    - I need the block that's next to the {bowl} {at_place}
    - grab the block right by the {bowl} and leave it {at_place}
    - Could you bring the block sitting alongside the {bowl} over to the {place}?
    - the block near the {bowl}, to the {place} please
  two containers:
    - Pick up the {item} and place it in the container.
    - I need the {item} in the other container
    - grab the {item} and drop it into that thing there
    - Could you bring the {item} over to the empty container?
    - "{item} into the usual container please"
  vague reference:
    - Pick that up and place it in the {target}.
    - I need the other one in the {target}
    - grab the thing and drop it into the {target}
    - Could you bring my favourite one over to the {target}?
    - that one into the {target} please
  any block:
    - Pick up a block and place it in the {target}.
    - I need one block in the {target}, doesn't matter which
    - grab whichever block you like and drop it into the {target}
    - Could you bring one of the blocks over to the {target}?
    - some block or other into the {target} please
  any corner:
    - Pick up the {item} and place it in a corner.
    - I need the {item} in a corner, doesn't matter which
    - grab the {item} and leave it in whichever corner you like
    - Could you bring the {item} over to one of the corners?
    - "{item} to any corner please"
