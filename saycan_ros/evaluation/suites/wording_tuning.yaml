# Requests to tune on.
# The end states are model-labelled; notation.py explains `scene` and `want`.
# Within each kind, every other case is about the user's own objects.

synonyms:
  - say: "chuck the crimson cube in the green dish"
    scene: red block, blue block, green bowl, yellow bowl
    want: red block in green bowl
  - say: "stow the hole-poking tool in the parts bin"
    scene: bradawl = brown block, ferrule = gray block, parts bin = blue tray, swarf pot = red bowl
    want: bradawl in parts bin
  - say: "set the violet mug on the platter"
    scene: purple cup, orange cup, purple block, white tray
    want: purple cup in white tray
  - say: "transfer the magnifier to the bench tray"
    scene: loupe = black cup, burnisher = yellow block, bench tray = green tray
    want: loupe in bench tray
  - say: "perch the navy brick atop the yellow one"
    scene: blue block, yellow block, red block, green bowl
    want: blue block on yellow block
  - say: "deposit the dibber in the basket"
    scene: dibber = green block, cloche = white cup, trug = brown tray
    want: dibber in trug

typos:
  - say: "put the trivit in teh pantry box"
    scene: trivet = black block, ramekin = white cup, pantry box = brown tray
    want: trivet in pantry box
  - say: "pt the yelow blok in the bleu bowl"
    scene: yellow block, blue block, blue bowl, red bowl
    want: yellow block in blue bowl
  - say: "mvoe the burete to the midle"
    scene: burette = cyan cup, spatulette = gray block, wash basin = blue bowl
    want: burette at middle
  - say: "stakc the grean block ontop of the pink"
    scene: green block, pink block, gray block
    want: green block on pink block
  - say: "gromet in the oddmnets dish pls"
    scene: grommet = yellow block, toggle = red block, oddments dish = green bowl
    want: grommet in oddments dish
  - say: "ORNAGE CUP INTO TEH TRAY"
    scene: orange cup, orange block, red cup, blue tray
    want: orange cup in blue tray

negation:
  - say: "put all the blocks in the tray except the red one"
    scene: red block, green block, blue block, white tray
    want: green block + blue block in white tray
  - say: "everything but the mandrel goes in the kit tray"
    scene: mandrel = gray block, collet = yellow block, reamer = blue block, kit tray = red tray
    want: collet + reamer in kit tray
  - say: "move the block that isn't blue into the bowl"
    scene: blue block, orange block, green bowl
    want: orange block in green bowl
  - say: "don't touch the sumac, just put the mace in the mixing bowl"
    scene: sumac = red block, mace = orange block, mixing bowl = white bowl
    want: mace in mixing bowl
  - say: "put the pink block in a bowl, but not the yellow bowl"
    scene: pink block, green block, yellow bowl, cyan bowl
    want: pink block in cyan bowl
  - say: "the cuvette goes in the rinse dish, not the waste dish"
    scene: cuvette = cyan block, desiccant = white block, rinse dish = blue bowl, waste dish = red bowl
    want: cuvette in rinse dish

order:
  - say: "stack the whetstone on the anvil, then the shim on the whetstone"
    scene: anvil = black block, whetstone = gray block, shim = yellow block
    want: tower anvil + whetstone + shim
  - say: "make a tower with red at the bottom, then green, then blue"
    scene: red block, green block, blue block
    want: tower red block + green block + blue block
  - say: "before you put the nougat on the halva, put the halva on the marzipan"
    scene: nougat = white block, halva = brown block, marzipan = yellow block
    want: tower marzipan + halva + nougat
  - say: "from top to bottom I want yellow, purple, orange"
    scene: yellow block, purple block, orange block, red bowl
    want: tower orange block + purple block + yellow block
  - say: "the blotter should be underneath the inkstone"
    scene: blotter = pink block, inkstone = black block, quill = white block
    want: tower blotter + inkstone
  - say: "put cyan on pink after you've moved pink to the middle"
    scene: cyan block, pink block, brown block
    want: pink block at middle; cyan block on pink block

counts:
  - say: "put two blocks in the tray"
    scene: red block, green block, blue block, yellow cup, white tray
    want: 2 of red block + green block + blue block in white tray
  - say: "I need two of the dowels in the kit tray"
    scene: oak dowel = brown block, ash dowel = white block, pine dowel = yellow block, kit tray = blue tray
    want: 2 of oak dowel + ash dowel + pine dowel in kit tray
  - say: "just one cup on the tray please"
    scene: red cup, blue cup, green block, gray tray
    want: 1 of red cup + blue cup in gray tray
  - say: "put both corms in the potting dish"
    scene: crocus corm = purple block, freesia corm = yellow block, dibber = green block, potting dish = brown bowl
    want: crocus corm + freesia corm in potting dish
  - say: "move 3 of the cubes to the tray"
    scene: red block, pink block, cyan block, orange block, green tray
    want: 3 of red block + pink block + cyan block + orange block in green tray
  - say: "a single grommet in the oddments dish, either one"
    scene: brass grommet = yellow block, steel grommet = gray block, toggle = red block, oddments dish = blue bowl
    want: 1 of brass grommet + steel grommet in oddments dish

corrections:
  - say: "put the collet in the kit tray, sorry, I mean the reamer"
    scene: collet = yellow block, reamer = blue block, kit tray = red tray
    want: reamer in kit tray
  - say: "put the red block in the blue bowl, no wait, the green bowl"
    scene: red block, yellow block, blue bowl, green bowl
    want: red block in green bowl
  - say: "cuvette to the waste dish. actually make that the rinse dish"
    scene: cuvette = cyan block, burette = white cup, rinse dish = blue bowl, waste dish = red bowl
    want: cuvette in rinse dish
  - say: "move the purple, er, the pink block to the left side"
    scene: purple block, pink block, green bowl
    want: pink block at left side
  - say: "put the shim on the anvil. scratch that, other way round"
    scene: shim = yellow block, anvil = black block, mandrel = gray block
    want: anvil on shim
  - say: "stack the blocks... no, forget that, just put the orange one in the bowl"
    scene: orange block, blue block, green block, white bowl
    want: orange block in white bowl

categories:
  - say: "put the drinkware on the tray"
    scene: red cup, blue cup, green block, white tray
    want: red cup + blue cup in white tray
  - say: "put the spices in the pantry box"
    scene: sumac = red block, fenugreek = yellow block, trivet = black block, pantry box = brown tray
    want: sumac + fenugreek in pantry box
  - say: "everything green goes in the tray"
    scene: green block, green cup, red block, blue tray
    want: green block + green cup in blue tray
  - say: "the sweets go in the serving dish"
    scene: nougat = white block, marzipan = yellow block, whetstone = gray block, serving dish = blue bowl
    want: nougat + marzipan in serving dish
  - say: "put the cool-coloured blocks in the bowl"
    scene: blue block, cyan block, red block, orange block, white bowl
    want: blue block + cyan block in white bowl
  - say: "move the vegetable to the trug"
    scene: kohlrabi = green block, dibber = brown block, cloche = white cup, trug = yellow tray
    want: kohlrabi in trug

chatty:
  - say: "hi! I'm about to start engraving, so it'd be great to have the loupe on the bench tray. thanks"
    scene: loupe = black cup, ferrule = gray block, bench tray = green tray
    want: loupe in bench tray
  - say: "hey robot, long day. any chance the blue block could end up in the bowl?"
    scene: blue block, red block, yellow bowl
    want: blue block in yellow bowl
  - say: "somebody left the sumac out again, it lives in the pantry box"
    scene: sumac = red block, trivet = black block, pantry box = brown tray
    want: sumac in pantry box
  - say: "the green bowl looks empty without the pink block in it"
    scene: pink block, orange block, green bowl, blue bowl
    want: pink block in green bowl
  - say: "I put the mandrel on the bench yesterday and it was such a good day"
    scene: mandrel = gray block, collet = yellow block, kit tray = red tray
    want: refusal
  - say: "why is the red cup not on the tray yet?"
    scene: red cup, yellow cup, blue tray
    want: red cup in blue tray

several parts:
  - say: "red block in the bowl and blue cup on the tray"
    scene: red block, blue cup, green block, yellow bowl, white tray
    want: red block in yellow bowl; blue cup in white tray
  - say: "put the cuvette in the rinse dish and move the burette to the right side"
    scene: cuvette = cyan block, burette = white cup, rinse dish = blue bowl
    want: cuvette in rinse dish; burette at right side
  - say: "open the drawer, put the green block in and shut it again"
    scene: closed drawer, green block, red block
    want: green block in drawer; drawer is closed
  - say: "take the shim off the anvil and put it in the kit tray"
    scene: anvil = black block, shim = yellow block on anvil, kit tray = red tray
    want: shim in kit tray
  - say: "close the drawer and then pick up the orange block"
    scene: open drawer, orange block, blue block
    want: drawer is closed; orange block is held
  - say: "get the quill out of the drawer and leave it in the middle"
    scene: closed drawer, quill = white block in drawer, blotter = pink block
    want: drawer is free; quill at middle

refusals:
  - say: "sharpen the reamer"
    scene: reamer = blue block, whetstone = gray block, kit tray = red tray
    want: refusal
  - say: "what's the weather tomorrow?"
    scene: red block, green bowl, blue cup
    want: refusal
  - say: "put the nougat in the serving dish"
    scene: trivet = black block, ramekin = white cup, serving dish = blue bowl
    want: refusal
  - say: "put the purple block in the bowl"
    scene: red block, yellow block, green bowl
    want: refusal
  - say: "boil the kohlrabi for ten minutes"
    scene: kohlrabi = green block, mixing bowl = white bowl
    want: refusal
  - say: "paint the blue block red"
    scene: blue block, red block, yellow tray
    want: refusal
