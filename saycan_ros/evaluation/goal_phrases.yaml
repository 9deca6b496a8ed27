# Model-written requests and the goals that they mean. An empty goal means that nothing may move.
# The prompts were tuned on `tuning` only.
scenes:
  demo:
    things: [red cup, blue tray, green bowl, yellow block, pink block, drawer]
    zones: [loading area]
  blocks:
    things: [red block, blue block, gray block, orange bowl, blue bowl, purple cup]
    zones: &zones [top left corner, top right corner, bottom left corner, bottom right corner,
                   top side, bottom side, left side, right side, middle]
  desk:
    things: [stapler, coke can, sponge, apple, recycling bin, toolbox]
    zones: [charging dock]
  other:
    things: [green block, brown block, white cup, yellow tray, cyan bowl, drawer]
    zones: *zones
  lab:
    things: [test tube, beaker, blue marker, screwdriver, parts bin, lemon]
    zones: [inspection station]

tuning:
  demo:
    put the red cup in the blue tray: in(red cup, blue tray)
    Could you move the MUG onto the tray, please?: in(red cup, blue tray)
    put the yellow cube in the gren bowl: in(yellow block, green bowl)
    get the cyan block from the drawer and put it in the tray: in(cyan block, blue tray)
    put the cup in the purple bowl: in(red cup, purple bowl)
    put the banana in the bowl: in(banana, green bowl)
    put the red cup in the kitchen sink: in(red cup, kitchen sink)
    put the block in the bowl:
    put all the blocks in the tray: in(yellow block, blue tray); in(pink block, blue tray)
    take the cup to the loading zone: at(red cup, loading area)
    open the drawer, put the pink block in it and close it: in(pink block, drawer); closed(drawer)
    don't move the cup:
    make coffee:
    is the cup in the tray?:
    put the cup beside the tray:
    put the pink block on the table: on(pink block, table)
    take the cyan block out of the drawer: on(cyan block, table)
    put the cyan block in the green bowl: in(cyan block, green bowl)
    move the red cup to the blue tray: in(red cup, blue tray)
    put the pink block in the loading area: at(pink block, loading area)
    go back to your home position: parked()
    put the cup on the plate: on(red cup, plate)
    pour the cup into the bowl:
    pick up the cup: holding(red cup)
    cup in tray, pink block in bowl: in(red cup, blue tray); in(pink block, green bowl)
  blocks:
    stack the grey block on the red one: on(gray block, red block)
    move the blue block to the upper left corner: at(blue block, top left corner)
    put the cup in the center of the table: at(purple cup, middle)
    put all blocks except the red one in the orange bowl:
    put the red block under the blue block: on(blue block, red block)
    put the red block to the left of the cup:
    the blue bowl should hold the red and blue blocks: in(red block, blue bowl); in(blue block, blue bowl)
    stack all the blocks: on(blue block, red block); on(gray block, blue block)
    put the orange in the blue bowl: in(orange, blue bowl)
    put the blocks in different corners:
  desk:
    throw the can in the bin: in(coke can, recycling bin)
    put the hammer in the toolbox: in(hammer, toolbox)

held_out:
  other:
    Place the white cup into the yellow tray.: in(white cup, yellow tray)
    would you mind sticking the green cube in the bowl: in(green block, cyan bowl)
    I'd like the brown block to end up on the tray: in(brown block, yellow tray)
    put teh white cupp in the yelow tray: in(white cup, yellow tray)
    GREEN BLOCK ON BROWN BLOCK: on(green block, brown block)
    fetch the purple cube and leave it in the bowl: in(purple block, cyan bowl)
    put the red cup in the yellow tray: in(red cup, yellow tray)
    drop the green block in the trash can: in(green block, trash can)
    put the cup in the dishwasher: in(white cup, dishwasher)
    put the strawberry on the tray: in(strawberry, yellow tray)
    move the green block to the shelf: at(green block, shelf)
    move the cube to the middle:
    both blocks belong in the bowl: in(green block, cyan bowl); in(brown block, cyan bowl)
    bring the mug over to the bottom right corner: at(white cup, bottom right corner)
    shut the drawer: closed(drawer)
    can you open up the drawer for me: open(drawer)
    stow the brown block in the drawer and shut it afterwards: in(brown block, drawer); closed(drawer)
    put the cup on the tray, the green block in the bowl, and the brown block on the left side:
      in(white cup, yellow tray); in(green block, cyan bowl); at(brown block, left side)
    hold the brown block: holding(brown block)
    set the cup down on the table: on(white cup, table)
    into the bowl goes the green block: in(green block, cyan bowl)
    never put the cup in the drawer:
    leave the green block where it is:
    what's the weather like today:
    where is the brown block?:
    put the brown block behind the bowl:
    swap the green block and the brown block:
    put the cup in the tray and then sing a song:
    flip the cup upside down:
    put the cup in the bowl, no wait, in the tray: in(white cup, yellow tray)
  lab:
    put the marker in the parts bin: in(blue marker, parts bin)
    carry the test tube to the inspection station: at(test tube, inspection station)
    put the lime in the beaker: in(lime, beaker)
    put the red marker in the bin: in(red marker, parts bin)
    pick up the screwdriver and put it in the beaker: in(screwdriver, beaker)
    lift the wrench: holding(wrench)
