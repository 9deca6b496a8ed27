# Requests to report on, written apart from the training templates. Neither tune nor train on them.
# The end states are model-labelled; notation.py explains `scene` and `want`.
# Within each kind, every other case is about the user's own objects.

synonyms:
  - say: "transfer the violet cube to the white dish"
    scene: purple block, orange block, white bowl, green bowl
    want: purple block in white bowl
  - say: "chuck the retaining ring in the spares pot"
    scene: circlip = gray block, collet = yellow block, spares pot = blue bowl, lathe tray = black tray
    want: circlip in spares pot
  - say: "park the navy mug at the lower right corner"
    scene: blue cup, red cup, blue block
    want: blue cup at bottom right corner
  - say: "deposit the pulse ox on the triage tray"
    scene: oximeter = blue block, otoscope = black block, triage tray = white tray
    want: oximeter in triage tray
  - say: "rest the crimson piece on top of the golden piece"
    scene: red block, yellow block, green block, gray bowl
    want: red block on yellow block
  - say: "return the espresso cup to the serving platter"
    scene: demitasse = white cup, biscotti = brown block, serving platter = gray tray
    want: demitasse in serving platter
  - say: "slide the drawer shut"
    scene: open drawer, pink block, green cup
    want: drawer is closed
  - say: "stow the ink roller in the print caddy"
    scene: brayer = black block, gouache = red block, print caddy = green tray, rinse pot = white bowl
    want: brayer in print caddy
  - say: "raise the teal cube off the table and hang on to it"
    scene: cyan block, brown block, orange cup
    want: cyan block is held
  - say: "toss the litchi in with the compost"
    scene: lychee = pink block, kumquat = orange block, compost pail = green bowl, prep board = white tray
    want: lychee in compost pail

typos:
  - say: "put the cuvete in the ice buckte"
    scene: cuvette = white block, pipettor = blue block, ice bucket = red bowl
    want: cuvette in ice bucket
  - say: "mvoe the yelow block to the middel"
    scene: yellow block, gray block, blue bowl
    want: yellow block at middle
  - say: "can yuo put the colet on the lathe trya"
    scene: collet = yellow block, mandrel = gray block, lathe tray = black tray, spares pot = blue bowl
    want: collet in lathe tray
  - say: "stack gren block on teh pnik one"
    scene: green block, pink block, gray block
    want: green block on pink block
  - say: "persimon goes inthe fruit hamper"
    scene: persimmon = orange block, quince = yellow block, fruit hamper = brown tray, compost pail = green bowl
    want: persimmon in fruit hamper
  - say: "PUT THE RED CUO ON THE TRAY"
    scene: red cup, red block, cyan cup, white tray
    want: red cup in white tray
  - say: "pls put teh otoscpe on the traige tray"
    scene: tourniquet = orange block, lancet = pink block, triage tray = white tray
    want: refusal
  - say: "all blocls in the ornage bowl"
    scene: blue block, brown block, orange bowl, purple bowl
    want: blue block + brown block in orange bowl
  - say: "pick up tge varister"
    scene: varistor = blue block, trimpot = white block, reel tray = gray tray
    want: varistor is held
  - say: "brown blockk to top rigth conrer"
    scene: brown block, green block, yellow cup
    want: brown block at top right corner

negation:
  - say: "put the blocks in the bowl but don't touch the green one"
    scene: green block, red block, gray block, yellow bowl
    want: red block + gray block in yellow bowl
  - say: "everything except the desiccant goes in the ice bucket"
    scene: desiccant = orange block, cuvette = white block, cryovial = cyan block, ice bucket = red bowl
    want: cuvette + cryovial in ice bucket
  - say: "move the cup that isn't pink to the middle"
    scene: pink cup, blue cup, pink block
    want: blue cup at middle
  - say: "don't compost the quince, it goes in the fruit hamper"
    scene: quince = yellow block, kumquat = orange block, compost pail = green bowl, fruit hamper = brown tray
    want: quince in fruit hamper
  - say: "all the non-red blocks onto the tray"
    scene: red block, blue block, orange block, purple block, white tray
    want: blue block + orange block + purple block in white tray
  - say: "no need for the reamer, just the mandrel on the lathe tray"
    scene: reamer = blue block, mandrel = gray block, collet = yellow block, lathe tray = black tray
    want: mandrel in lathe tray
  - say: "put the cyan block in a bowl, just not the cyan bowl"
    scene: cyan block, yellow block, cyan bowl, brown bowl
    want: cyan block in brown bowl
  - say: "whichever isn't on the triage tray yet, put it there"
    scene: oximeter = blue block in triage tray, tourniquet = orange block, triage tray = white tray
    want: tourniquet in triage tray
  - say: "put the orange block in the drawer and do not close it"
    scene: open drawer, orange block, green block
    want: orange block in drawer
  - say: "put nothing but the gesso in the print caddy, I'm not finished with the others"
    scene: gesso = white cup, brayer = black block, gouache = red block, print caddy = green tray
    want: gesso in print caddy

order:
  - say: "stack them with the basalt as the base, the gneiss in the middle and the feldspar on top"
    scene: basalt = black block, gneiss = gray block, feldspar = pink block
    want: tower basalt + gneiss + feldspar
  - say: "stack the blocks bottom to top: yellow, purple, red"
    scene: yellow block, purple block, red block, green bowl
    want: tower yellow block + purple block + red block
  - say: "before you pick up the lancet, put the tourniquet on the triage tray"
    scene: lancet = pink block, tourniquet = orange block, triage tray = white tray
    want: tourniquet in triage tray; lancet is held
  - say: "put the green block on the blue one after you've put the blue one on the brown"
    scene: green block, blue block, brown block
    want: tower brown block + blue block + green block
  - say: "thesaurus on the gazetteer, then the chequebook on top of both"
    scene: thesaurus = blue block, gazetteer = green block, chequebook = red block
    want: tower gazetteer + thesaurus + chequebook
  - say: "make a three-block tower with orange in the middle and gray as the last one you put on"
    scene: orange block, gray block, cyan block
    want: tower cyan block + orange block + gray block
  - say: "the schist should end up above the basalt and below the feldspar, all in one pile"
    scene: schist = green block, basalt = black block, feldspar = pink block
    want: tower basalt + schist + feldspar
  - say: "step 1: pink block to the left side. step 2: yellow block on the pink block"
    scene: pink block, yellow block, blue block
    want: pink block at left side; yellow block on pink block
  - say: "use the gazetteer as the bottom of the stack and follow it with the chequebook and then the thesaurus"
    scene: gazetteer = green block, chequebook = red block, thesaurus = blue block
    want: tower gazetteer + chequebook + thesaurus
  - say: "stack them like a traffic light, red at the top, then yellow, then green"
    scene: red block, yellow block, green block, white bowl
    want: tower green block + yellow block + red block

counts:
  - say: "put any 2 of the blocks on the tray"
    scene: orange block, cyan block, brown block, white tray
    want: 2 of orange block + cyan block + brown block in white tray
  - say: "put three cuvettes in the ice bucket"
    scene: quartz cuvette = white block, glass cuvette = cyan block, plastic cuvette = gray block, spare cuvette = blue block, ice bucket = red bowl
    want: 3 of quartz cuvette + glass cuvette + plastic cuvette + spare cuvette in ice bucket
  - say: "just a single cup on the tray, thanks"
    scene: green cup, purple cup, red block, gray tray
    want: 1 of green cup + purple cup in gray tray
  - say: "both collets go back in the spares pot"
    scene: small collet = yellow block, large collet = gray block, reamer = black block, spares pot = blue bowl
    want: small collet + large collet in spares pot
  - say: "put all four blocks in the pink bowl"
    scene: red block, green block, blue block, gray block, pink bowl, yellow bowl
    want: red block + green block + blue block + gray block in pink bowl
  - say: "get me one ferrule, either is fine, and leave it on the reel tray"
    scene: brass ferrule = yellow block, steel ferrule = white block, varistor = blue block, reel tray = gray tray
    want: 1 of brass ferrule + steel ferrule in reel tray
  - say: "there's one block in the bowl already, add one more"
    scene: purple block in white bowl, orange block, green block, white bowl
    want: 1 of orange block + green block in white bowl
  - say: "fruit hamper needs 2 persimmons"
    scene: ripe persimmon = orange block, firm persimmon = yellow block, small persimmon = red block, lychee = pink block, fruit hamper = brown tray
    want: 2 of ripe persimmon + firm persimmon + small persimmon in fruit hamper
  - say: "put all but one of the blocks on the tray"
    scene: yellow block, pink block, blue block, brown block, green tray
    want: 3 of yellow block + pink block + blue block + brown block in green tray
  - say: "put the two lancets and the oximeter on the triage tray"
    scene: fine lancet = pink block, safety lancet = purple block, oximeter = blue block, otoscope = black block, triage tray = white tray
    want: fine lancet + safety lancet + oximeter in triage tray

corrections:
  - say: "put the kumquat in the compost pail, wait no, that one's still good. fruit hamper"
    scene: kumquat = orange block, quince = yellow block, compost pail = green bowl, fruit hamper = brown tray
    want: kumquat in fruit hamper
  - say: "put the blue block, I mean the gray block, in the bowl"
    scene: blue block, gray block, red block, yellow bowl
    want: gray block in yellow bowl
  - say: "pick up the trimpot. scratch that, pick up the varistor"
    scene: trimpot = white block, varistor = blue block, reel tray = gray tray
    want: varistor is held
  - say: "move the cup to the left side... sorry, right side"
    scene: orange cup, green block, purple block
    want: orange cup at right side
  - say: "cryovial in the ice bucket. actually, make that the cryovial and the cuvette"
    scene: cryovial = cyan block, cuvette = white block, desiccant = orange block, ice bucket = red bowl
    want: cryovial + cuvette in ice bucket
  - say: "stack the brown block on the yellow one, actually forget the stacking, just put it on the tray"
    scene: brown block, yellow block, blue tray
    want: brown block in blue tray
  - say: "put the gneiss on the basalt. correction: on the schist"
    scene: gneiss = gray block, basalt = black block, schist = green block
    want: gneiss on schist
  - say: "put three blocks in the bowl, er, two is enough"
    scene: red block, cyan block, pink block, gray bowl
    want: 2 of red block + cyan block + pink block in gray bowl
  - say: "the brayer goes in the rinse pot. my mistake, the burnisher does, the brayer can stay"
    scene: brayer = black block, burnisher = brown block, rinse pot = white bowl, print caddy = green tray
    want: burnisher in rinse pot
  - say: "green cup on the tray. no wait, never mind, leave everything as it is"
    scene: green cup, red block, white tray
    want: refusal

categories:
  - say: "put all the green items on the tray"
    scene: green block, green cup, pink block, yellow cup, gray tray
    want: green block + green cup in gray tray
  - say: "put the fruit on the prep board"
    scene: persimmon = orange block, lychee = pink block, ramekin = white cup, prep board = brown tray
    want: persimmon + lychee in prep board
  - say: "the cool-toned blocks go in the bowl"
    scene: blue block, cyan block, red block, yellow block, gray bowl
    want: blue block + cyan block in gray bowl
  - say: "collect the rock samples in the field crate"
    scene: basalt = black block, gneiss = gray block, chequebook = red block, field crate = brown tray
    want: basalt + gneiss in field crate
  - say: "move the drinkware to the tray"
    scene: red cup, cyan cup, brown block, purple block, white tray
    want: red cup + cyan cup in white tray
  - say: "all medical equipment onto the cart tray please"
    scene: otoscope = black block, oximeter = blue block, biscotti = brown block, cart tray = white tray
    want: otoscope + oximeter in cart tray
  - say: "put the block that's the color of a banana in the bowl"
    scene: yellow block, purple block, blue block, white bowl
    want: yellow block in white bowl
  - say: "anything edible should go in the lunch tub"
    scene: biscotti = brown block, kumquat = orange block, circlip = gray block, varistor = blue block, lunch tub = green bowl
    want: biscotti + kumquat in lunch tub
  - say: "sort by shape: cubes in the bowl, cups on the tray"
    scene: orange block, blue block, pink cup, yellow bowl, gray tray
    want: orange block + blue block in yellow bowl; pink cup in gray tray
  - say: "put the art supplies in the storage caddy"
    scene: gouache = red block, gesso = white cup, quince = yellow block, storage caddy = green tray
    want: gouache + gesso in storage caddy

chatty:
  - say: "hey, I've got gloves on and the cryovial is starting to thaw, could you get it into the ice bucket for me?"
    scene: cryovial = cyan block, pipettor = blue block, ice bucket = red bowl
    want: cryovial in ice bucket
  - say: "Hi robot, first time using this so bear with me. Let's try the red block in the green bowl. Thanks!"
    scene: red block, blue block, green bowl, pink bowl
    want: red block in green bowl
  - say: "ugh, who left the reamer lying around again? it's meant to be on the lathe tray"
    scene: reamer = blue block, circlip = gray block, lathe tray = black tray, spares pot = red bowl
    want: reamer in lathe tray
  - say: "nice, that worked :) now do you think you could manage the yellow block on top of the purple one"
    scene: yellow block, purple block, orange block
    want: yellow block on purple block
  - say: "Priya's coming by after lunch for the trimpot, so it'd be great if you could leave it on the reel tray for her"
    scene: trimpot = white block, ferrule = yellow block, reel tray = gray tray
    want: trimpot in reel tray
  - say: "I can't remember what we keep in that drawer, mind opening it so I can have a look?"
    scene: closed drawer, cyan block, brown cup
    want: drawer is open
  - say: "well the quince has gone mouldy over the weekend, what a shame. into the compost pail with it"
    scene: quince = yellow block, persimmon = orange block, compost pail = green bowl, fruit hamper = brown tray
    want: quince in compost pail
  - say: "we've got visitors in ten minutes and the table's a mess, so quickly get the blocks onto the tray would you"
    scene: gray block, pink block, green block, blue tray
    want: gray block + pink block + green block in blue tray
  - say: "sorry to bother you again. I need a photo of the feldspar for my thesis, can you hold it up for a sec?"
    scene: feldspar = pink block, schist = green block, field crate = brown tray
    want: feldspar is held
  - say: "long day... one last thing and then I'm going home, the blue cup needs to be in the bottom left corner for tomorrow's run"
    scene: blue cup, orange cup, red block
    want: blue cup at bottom left corner

several parts:
  - say: "put the cup on the tray and stack the gray block on the orange block"
    scene: purple cup, gray block, orange block, white tray
    want: purple cup in white tray; gray block on orange block
  - say: "circlip and collet in the spares pot, mandrel on the lathe tray"
    scene: circlip = gray block, collet = yellow block, mandrel = white block, spares pot = blue bowl, lathe tray = black tray
    want: circlip + collet in spares pot; mandrel in lathe tray
  - say: "open the drawer, put the red block and the blue block inside, then close it again"
    scene: closed drawer, red block, blue block, yellow block
    want: red block + blue block in drawer; drawer is closed
  - say: "take the cuvette out of the ice bucket, leave it in the middle, and put the cryovial in its place in the bucket"
    scene: cuvette = white block in ice bucket, cryovial = cyan block, ice bucket = red bowl
    want: cuvette at middle; cryovial in ice bucket
  - say: "green block top left corner; pink block bottom right corner; brown block in the bowl"
    scene: green block, pink block, brown block, cyan bowl
    want: green block at top left corner; pink block at bottom right corner; brown block in cyan bowl
  - say: "get the otoscope from the drawer, put it on the triage tray and shut the drawer"
    scene: closed drawer, otoscope = black block in drawer, lancet = pink block, triage tray = white tray
    want: otoscope in triage tray; drawer is closed
  - say: "move the yellow block from the tray to the bowl, and after that pick up the cup"
    scene: yellow block in gray tray, gray tray, blue bowl, red cup
    want: yellow block in blue bowl; red cup is held
  - say: "I need the ramekin on the right side, also the lychee on the prep board"
    scene: ramekin = white cup, lychee = pink block, kumquat = orange block, prep board = brown tray
    want: ramekin at right side; lychee in prep board
  - say: "put the top block of the stack in the orange bowl and the bottom one in the white bowl"
    scene: green block, purple block on green block, orange bowl, white bowl
    want: purple block in orange bowl; green block in white bowl
  - say: "close the drawer, drop the burnisher in the rinse pot and move the gouache to the print caddy"
    scene: open drawer, burnisher = brown block, gouache = red block, rinse pot = white bowl, print caddy = green tray
    want: drawer is closed; burnisher in rinse pot; gouache in print caddy

refusals:
  - say: "unscrew the cap of the cryovial"
    scene: cryovial = cyan block, cuvette = white block, ice bucket = red bowl
    want: refusal
  - say: "put the purple block in the yellow bowl"
    scene: red block, green block, yellow bowl
    want: refusal
  - say: "put the feldspar in the field crate for me"
    scene: thesaurus = blue block, demitasse = white cup, field crate = brown tray
    want: refusal
  - say: "what's the wifi password in here?"
    scene: orange block, gray cup, blue tray
    want: refusal
  - say: "sharpen the reamer, it's getting blunt"
    scene: reamer = blue block, mandrel = gray block, lathe tray = black tray
    want: refusal
  - say: "paint the green block red"
    scene: green block, blue block, white bowl
    want: refusal
  - say: "put the ramekin in the microwave"
    scene: ramekin = white cup, quince = yellow block, prep board = brown tray
    want: refusal
  - say: "wipe down the table and turn the lights off"
    scene: pink block, cyan cup, gray tray
    want: refusal
  - say: "order some more desiccant, we're nearly out"
    scene: desiccant = orange block, pipettor = blue block, ice bucket = red bowl
    want: refusal
  - say: "set the brown cup on the tray"
    scene: brown cup, yellow block, purple block
    want: refusal
