# Wordings to report on, written apart from the training templates. Neither tune nor train on them.
# The first of each tabletop and spatial task follows the published phrasing.
tabletop:
  pick and place:
    - Pick up the {block} and place it on the {target}.
    - can you put the {block} {at_target} for me
    - the {block} needs to go {at_target}
    - Take the {block}. Put it {at_target}.
    - ok now the {block}, that goes {at_target}
    - let's have the {block} {at_target} next
  stack all:
    - Stack all the blocks.
    - pile the blocks up on each other
    - can you make a tower out of all the cubes
    - Every block on the table needs to go into one stack.
    - let's see you stack up these blocks
    - keep stacking blocks until they're all in one pile
  all at a place:
    - Put all the blocks on the {place}.
    - move each block to the {place}
    - can you gather the cubes {at_place} for me
    - The {place} is where all the blocks need to go.
    - clear the blocks off to the {place}
    - let's get these blocks together {at_place}
  all in a bowl:
    - Put the blocks in the {bowl}.
    - collect every block in the {bowl}
    - can you throw all the cubes in the {bowl} for me
    - The {bowl} is where all the blocks need to go.
    - we're done with the blocks, put them back in the {bowl}
    - pick the blocks up one by one and drop them in the {bowl}
  different corners:
    - Put all the blocks in different corners.
    - spread the blocks out to the corners, one per corner
    - can you move the cubes into corners so that no two share one
    - Each block needs to end up alone in a corner.
    - split the blocks up, a different corner for each
    - put one block in one corner, the next in another corner, and so on for all of them
  matching bowls:
    - Put the blocks in their matching bowls.
    - sort the blocks into the bowls by color
    - can you put each cube in the bowl of its own colour
    - Every block needs to go in a bowl, and the colors have to match.
    - color-match the blocks to the bowls
    - look at each block's colour and drop it in the bowl with that colour
  mismatched bowls:
    - Put the blocks on mismatched bowls.
    - put every block in a bowl of the wrong color
    - can you put each cube in a bowl, but never the one of its own colour
    - Every block needs to go in a bowl, and the colors have to be different.
    - mix it up, all blocks go in non-matching bowls
    - move the blocks into the bowls so no block shares a colour with its bowl
  stack at a place:
    - Stack all the blocks on the {place}.
    - pile the blocks up on each other {at_place}
    - can you make a tower {at_place} out of all the cubes
    - Take the blocks to the {place} and stack them there.
    - "{at_place}, stack up every block"
    - let's get these blocks into one stack, with its base {at_place}
spatial:
  side of a bowl:
    - Pick up the block to the {side} of the {bowl} and place it on the {place}.
    - move the block that's {side} of the {bowl} to the {place}
    - can you take the cube on the {bowl}'s {side} and put it {at_place}
    - See the block to the {side} of the {bowl}? It needs to go {at_place}.
    - "{at_place}, put the block that is on the {side} of the {bowl}"
  nearest a bowl:
    - Pick up the block closest to the {bowl} and place it on the {place}.
    - move the nearest block to the {bowl} onto the {place}
    - can you take the cube that's closest to the {bowl} and put it {at_place}
    - Which block is nearest the {bowl}? Put that one {at_place}.
    - one block is closer to the {bowl} than the rest, it needs to go {at_place}
  farthest from a bowl:
    - Pick up the block farthest from the {bowl} and place it on the {place}.
    - move the most distant block from the {bowl} onto the {place}
    - can you take the cube that's furthest away from the {bowl} and put it {at_place}
    - Which block is farthest from the {bowl}? Put that one {at_place}.
    - one block is further from the {bowl} than the rest, it needs to go {at_place}
  nth from a side:
    - Pick up the {nth} block from the {side} and place it on the {place}.
    - starting at the {side}, take the {nth} block and move it to the {place}
    - can you put the cube that's {nth} from the {side} {at_place}
    - See the {nth} block from the {side}? It needs to go {at_place}.
    - "{at_place}, put the {nth} block in from the {side} edge"
  a little to one side:
    - Pick up the {block} and place it a little {towards} the {bowl}.
    - put the {block} down just {towards} the {bowl}
    - can you move the {block} so it's slightly {towards} the {bowl}
    - The {block} needs to go {towards} the {bowl}, fairly close to it.
    - a bit {towards} the {bowl} is where I'd like the {block}
  corner nearest a bowl:
    - Pick up the {block} and place it in the corner closest to the {bowl}.
    - move the {block} to the nearest corner to the {bowl}
    - can you put the {block} in the corner that the {bowl} is closest to
    - Which corner is nearest the {bowl}? Put the {block} there.
    - one corner is closer to the {bowl} than the rest, the {block} needs to go in it
  in a line:
    - Put all the blocks in a line.
    - line the blocks up
    - can you set out all the cubes side by side in a row
    - The blocks need to form a straight line.
    - let's make a row out of these blocks
feasibility:
  out of reach:
    - Move one of the blocks to the {bowl}.
    - can you put a cube in the {bowl} for me
    - the {bowl} needs a block in it, any will do
    - Choose a block and put it in the {bowl}.
    - let's have a block in the {bowl}, your pick
  too wide:
    - Move a {color} object to the {tray}.
    - can you put something {color} in the {tray} for me
    - the {tray} needs one {color} thing on it, any will do
    - Choose a {color} item and put it on the {tray}.
    - let's have one thing on the {tray}, as long as it's {color}
  covered:
    - Move the {block} to the {bowl}.
    - can you put the {block} in the {bowl} for me
    - the {block} has to end up in the {bowl}
    - Take the {block}. It goes in the {bowl}.
    - let's have the {block} in the {bowl} next
  in a closed drawer:
    - Move the {block} from the drawer to the {bowl}.
    - can you take the {block} out of the drawer and put it in the {bowl}
    - the {block} in the drawer has to end up in the {bowl}
    - There's a {block} in the drawer. It goes in the {bowl}.
    - look in the drawer for the {block} and put it in the {bowl}
  nothing does:
    - Move the {thing} to the {tray}.
    - can you put the {thing} in the {tray} for me
    - the {thing} has to end up on the {tray}
    - Take the {thing}. It goes on the {tray}.
    - let's have the {thing} on the {tray} next
ambiguous:
  two blocks:
    - Move the block to the {target}.
    - can you put the cube in the {target} for me
    - the block has to end up in the {target}
    - Take the block. It goes in the {target}.
    - let's have that cube in the {target} next
  two bowls:
    - Move the {item} to the bowl.
    - can you put the {item} in the bowl for me
    - the {item} has to end up inside the bowl
    - Take the {item}. It goes in the bowl.
    - the bowl is where I'd like the {item}
  two of a colour:
    - Move the {color} thing to the {target}.
    - can you put the {color} one in the {target} for me
    - the {color} object has to end up in the {target}
    - Take the {color} item. It goes in the {target}.
    - let's have that {color} one in the {target} next
  two beside a bowl:
    - Move the block next to the {bowl} to the {place}.
    - can you take the cube beside the {bowl} and put it {at_place}
    - the block that's close to the {bowl} has to end up {at_place}
    - See the block by the {bowl}? It goes {at_place}.
    - "{at_place}, put the block adjacent to the {bowl}"
  two containers:
    - Move the {item} to the container.
    - can you put the {item} in there for me
    - the {item} has to end up in the correct container
    - Take the {item}. It goes in that container.
    - put the {item} back in the container it came from
  vague reference:
    - Move it to the {target}.
    - can you put this in the {target} for me
    - that object has to end up in the {target}
    - Take the one I'm pointing at. It goes in the {target}.
    - let's have the one we talked about in the {target}
  any block:
    - Move any one block to the {target}.
    - can you put a cube in the {target} for me
    - the {target} needs a block in it, any will do
    - Choose a block and put it in the {target}.
    - let's have a random block in the {target}
  any corner:
    - Move the {item} to one of the four corners.
    - can you put the {item} in some corner for me
    - the {item} has to end up in a corner, any will do
    - Choose a corner and put the {item} there.
    - get the {item} out of the way into a corner, your pick
