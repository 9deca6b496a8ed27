# Requests for tuning and calibration. Do not report on them.
# The end states are model-labelled; notation.py explains `scene` and `want`.
# Within each kind, every other case is about the user's own objects.

synonyms:
  - say: "pop the scarlet cube into the blue basin"
    scene: red block, green block, blue bowl, orange bowl
    want: red block in blue bowl
  - say: "put the pruning shears in the garden basket"
    scene: secateurs = red block, raffia = yellow block, garden basket = brown tray, seed pan = green bowl
    want: secateurs in garden basket
  - say: "relocate the lemon-coloured tumbler to the centre of the table"
    scene: yellow cup, blue cup, yellow block
    want: yellow cup at middle
  - say: "stick the unpicker in the notions box"
    scene: seam ripper = blue block, bobbin = white block, notions box = pink tray
    want: seam ripper in notions box
  - say: "balance the grey brick on the turquoise one"
    scene: gray block, cyan block, orange block, red bowl
    want: gray block on cyan block
  - say: "bung the calipers in the gauge case"
    scene: vernier caliper = gray block, countersink = black block, gauge case = blue tray, scrap tub = red bowl
    want: vernier caliper in gauge case
  - say: "shove the emerald block over to the upper left corner"
    scene: green block, purple block, white bowl
    want: green block at top left corner
  - say: "lay the citrus grater on the drying rack"
    scene: zester = yellow block, jigger = gray cup, drying rack = white tray
    want: zester in drying rack
  - say: "lift up the rose-coloured mug and keep hold of it"
    scene: pink cup, green cup, blue block
    want: pink cup is held
  - say: "plonk the swede in the colander"
    scene: radicchio = purple block, rutabaga = yellow block, colander = gray bowl, crate = brown tray
    want: rutabaga in colander

typos:
  - say: "put teh thimbel in the notoins box"
    scene: thimble = gray cup, bobbin = white block, notions box = pink tray
    want: thimble in notions box
  - say: "plcae the purpel block in the whtie bowl"
    scene: purple block, pink block, white bowl, green bowl
    want: purple block in white bowl
  - say: "move the crucibel too the left sdie"
    scene: crucible = white cup, pestle = gray block, sand bath = yellow bowl
    want: crucible at left side
  - say: "blu cup on tray plz"
    scene: blue cup, blue block, red cup, yellow tray
    want: blue cup in yellow tray
  - say: "cardamon in the spise tin"
    scene: cardamom = green block, tamarind = brown block, spice tin = red bowl, crate = blue tray
    want: cardamom in spice tin
  - say: "putthe red blcok ontothe brwon block"
    scene: red block, brown block, cyan block
    want: red block on brown block
  - say: "pik up the spokshave"
    scene: spokeshave = brown block, rasp = gray block, scrap tub = red bowl
    want: spokeshave is held
  - say: "opne the draw"
    scene: closed drawer, green block, orange cup
    want: drawer is open
  - say: "cn u drop the sproket in th scrap tub"
    scene: sprocket = black block, gasket = orange block, scrap tub = red bowl, gauge case = blue tray
    want: sprocket in scrap tub
  - say: "put the oragne blokc in the bwol"
    scene: blue block, green block, white bowl
    want: refusal

negation:
  - say: "every block apart from the yellow one should go on the tray"
    scene: yellow block, purple block, cyan block, brown tray
    want: purple block + cyan block in brown tray
  - say: "pack it all in the gauge case, but leave the rasp out"
    scene: rasp = gray block, micrometer = blue block, protractor = yellow block, gauge case = black tray
    want: micrometer + protractor in gauge case
  - say: "I don't want the green cup, put the other one on the tray"
    scene: green cup, orange cup, blue block, white tray
    want: orange cup in white tray
  - say: "not the tamarind - the cardamom is what goes in the spice tin"
    scene: tamarind = brown block, cardamom = green block, spice tin = red bowl
    want: cardamom in spice tin
  - say: "put the block that's neither red nor blue in the bowl"
    scene: red block, blue block, pink block, gray bowl
    want: pink block in gray bowl
  - say: "put the bobbin away, only not in the scrap tub, use the other container"
    scene: bobbin = white block, bodkin = gray block, scrap tub = red bowl, notions box = pink tray
    want: bobbin in notions box
  - say: "leave the cups alone and move whatever else there is onto the tray"
    scene: red cup, blue cup, orange block, green tray
    want: orange block in green tray
  - say: "other than the celeriac, everything belongs in the crate"
    scene: celeriac = white block, rutabaga = yellow block, daikon = green block, crate = brown tray
    want: rutabaga + daikon in crate
  - say: "without moving the purple block, get the two blocks stacked"
    scene: purple block, yellow block, red bowl
    want: yellow block on purple block
  - say: "the gasket shouldn't be in the scrap tub, it should be in the gauge case"
    scene: gasket = orange block in scrap tub, sprocket = black block, scrap tub = red bowl, gauge case = blue tray
    want: gasket in gauge case

order:
  - say: "pile them up starting with the pumice, then the beeswax, and the rosin last"
    scene: pumice = gray block, beeswax = yellow block, rosin = orange block
    want: tower pumice + beeswax + rosin
  - say: "build a tower: blue first, orange second, green third"
    scene: blue block, orange block, green block, white bowl
    want: tower blue block + orange block + green block
  - say: "the heatsink goes on the breadboard, and once that's done the thermistor goes on the heatsink"
    scene: breadboard = white block, heatsink = black block, thermistor = blue block
    want: tower breadboard + heatsink + thermistor
  - say: "stack the three blocks so pink is on top and brown is at the bottom"
    scene: pink block, brown block, cyan block
    want: tower brown block + cyan block + pink block
  - say: "put the rosin on the pumice, but first move the pumice to the middle"
    scene: rosin = orange block, pumice = gray block, beeswax = yellow block
    want: pumice at middle; rosin on pumice
  - say: "sandwich the red block between green below and yellow above"
    scene: red block, green block, yellow block
    want: tower green block + red block + yellow block
  - say: "make a stack that reads, going down, daybook, ledger, almanac"
    scene: daybook = red block, ledger = green block, almanac = blue block
    want: tower almanac + ledger + daybook
  - say: "finish by putting purple on gray. start by putting gray on orange"
    scene: purple block, gray block, orange block
    want: tower orange block + gray block + purple block
  - say: "I want the ledger under the almanac"
    scene: ledger = green block, almanac = blue block, daybook = red block
    want: tower ledger + almanac
  - say: "flip the stack so the blue block is the one on the bottom"
    scene: yellow block, blue block on yellow block, green bowl
    want: tower blue block + yellow block

counts:
  - say: "put a couple of blocks in the green bowl"
    scene: red block, yellow block, purple block, green bowl
    want: 2 of red block + yellow block + purple block in green bowl
  - say: "two bobbins in the notions box please"
    scene: silk bobbin = white block, wool bobbin = red block, linen bobbin = yellow block, bodkin = gray block, notions box = pink tray
    want: 2 of silk bobbin + wool bobbin + linen bobbin in notions box
  - say: "exactly three blocks need to go on the tray"
    scene: blue block, green block, orange block, gray block, white tray
    want: 3 of blue block + green block + orange block + gray block in white tray
  - say: "only one of the sprockets goes in the scrap tub, you choose"
    scene: front sprocket = black block, rear sprocket = gray block, gasket = orange block, scrap tub = red bowl
    want: 1 of front sprocket + rear sprocket in scrap tub
  - say: "both mugs onto the tray"
    scene: pink cup, cyan cup, pink block, brown tray
    want: pink cup + cyan cup in brown tray
  - say: "load all three rhizomes into the garden basket"
    scene: iris rhizome = purple block, canna rhizome = red block, lotus rhizome = white block, raffia = yellow block, garden basket = brown tray
    want: iris rhizome + canna rhizome + lotus rhizome in garden basket
  - say: "move half of the blocks to the tray"
    scene: red block, blue block, yellow block, green block, gray tray
    want: 2 of red block + blue block + yellow block + green block in gray tray
  - say: "I need a pair of gaskets in the gauge case"
    scene: cork gasket = brown block, nitrile gasket = black block, copper gasket = orange block, gauge case = blue tray
    want: 2 of cork gasket + nitrile gasket + copper gasket in gauge case
  - say: "1 block and 1 cup on the tray"
    scene: red block, green block, blue cup, yellow cup, white tray
    want: 1 of red block + green block in white tray; 1 of blue cup + yellow cup in white tray
  - say: "take one crucible to the sand bath, no more than that"
    scene: nickel crucible = gray cup, porcelain crucible = white cup, pestle = brown block, sand bath = yellow bowl
    want: 1 of nickel crucible + porcelain crucible in sand bath

corrections:
  - say: "put the rasp in the gauge case - oops, not the rasp, the micrometer"
    scene: rasp = gray block, micrometer = blue block, gauge case = black tray
    want: micrometer in gauge case
  - say: "green block to the top right corner. hmm no, top left"
    scene: green block, red block, blue bowl
    want: green block at top left corner
  - say: "daikon into the crate, or rather into the colander"
    scene: daikon = white block, celeriac = green block, crate = brown tray, colander = gray bowl
    want: daikon in colander
  - say: "put the yellow block on the tray. *cup"
    scene: yellow block, yellow cup, red block, blue tray
    want: yellow cup in blue tray
  - say: "I said the bodkin before but it's the thimble I want in the notions box"
    scene: bodkin = gray block, thimble = yellow cup, notions box = pink tray
    want: thimble in notions box
  - say: "put red on blue, hang on, I got that backwards"
    scene: red block, blue block, orange block
    want: blue block on red block
  - say: "move the pestle and the crucible to the fume tray. on second thoughts leave the crucible"
    scene: pestle = gray block, crucible = white cup, fume tray = green tray
    want: pestle in fume tray
  - say: "all the blocks in the bowl. well, actually only the purple one"
    scene: purple block, cyan block, brown block, white bowl
    want: purple block in white bowl
  - say: "grab the jigger, no no, the zester, and put it in the middle"
    scene: jigger = gray cup, zester = yellow block, colander = white bowl
    want: zester at middle
  - say: "pink block into the orange bowl (sorry, I meant the cyan block and the green bowl)"
    scene: pink block, cyan block, orange bowl, green bowl
    want: cyan block in green bowl

categories:
  - say: "put the things you can drink from on the tray"
    scene: orange cup, purple cup, orange block, gray tray
    want: orange cup + purple cup in gray tray
  - say: "the measuring instruments go in the gauge case"
    scene: micrometer = blue block, protractor = yellow block, rasp = gray block, gauge case = black tray
    want: micrometer + protractor in gauge case
  - say: "collect the warm-coloured blocks in the bowl"
    scene: red block, orange block, blue block, cyan block, white bowl
    want: red block + orange block in white bowl
  - say: "put the root vegetables in the crate"
    scene: rutabaga = yellow block, daikon = white block, secateurs = red block, crate = brown tray
    want: rutabaga + daikon in crate
  - say: "anything blue belongs on the tray"
    scene: blue block, blue cup, yellow block, red cup, white tray
    want: blue block + blue cup in white tray
  - say: "gather up the sewing supplies into the work basket"
    scene: bobbin = white block, thimble = gray cup, sprocket = black block, work basket = brown tray
    want: bobbin + thimble in work basket
  - say: "move the blocks in primary colours onto the tray"
    scene: red block, blue block, brown block, pink block, gray tray
    want: red block + blue block in gray tray
  - say: "put the herbs in the colander"
    scene: tarragon = green block, chervil = yellow block, jigger = gray cup, colander = white bowl
    want: tarragon + chervil in colander
  - say: "clear the square things into the bowl"
    scene: green block, purple block, red cup, yellow bowl
    want: green block + purple block in yellow bowl
  - say: "electronic components go in the antistatic tray"
    scene: thermistor = blue block, potentiometer = black block, beeswax = yellow block, antistatic tray = pink tray
    want: thermistor + potentiometer in antistatic tray

chatty:
  - say: "morning! I'm off to deadhead the roses, be a dear and have the secateurs waiting in the garden basket"
    scene: secateurs = red block, raffia = yellow block, garden basket = brown tray
    want: secateurs in garden basket
  - say: "ok so my kid insists that the purple block lives in the yellow bowl. can you sort that out lol"
    scene: purple block, green block, yellow bowl, red bowl
    want: purple block in yellow bowl
  - say: "that gasket is completely shot. scrap tub, I think"
    scene: gasket = orange block, sprocket = black block, scrap tub = red bowl, gauge case = blue tray
    want: gasket in scrap tub
  - say: "I keep banging my knee on that open drawer"
    scene: open drawer, blue block, red cup
    want: drawer is closed
  - say: "if it's not too much trouble, I'd be ever so grateful to find the tarragon in the colander when I'm back"
    scene: tarragon = green block, tamarind = brown block, colander = white bowl
    want: tarragon in colander
  - say: "wouldn't the orange cup look better in the middle of the table?"
    scene: orange cup, green cup, blue block
    want: orange cup at middle
  - say: "Dr. Okafor wants the crucible on the fume tray before the 3pm class, and my hands are full"
    scene: crucible = white cup, pestle = gray block, fume tray = green tray
    want: crucible in fume tray
  - say: "testing testing. right. um. so the cyan block, yeah? on top of the red one. cheers"
    scene: cyan block, red block, yellow block
    want: cyan block on red block
  - say: "you did a lovely job with the bobbin earlier, thank you. that's all for today"
    scene: bobbin = white block, bodkin = gray block, notions box = pink tray
    want: refusal
  - say: "we're filming a demo and the tray is supposed to have the green block on it"
    scene: green block, pink block, gray cup, blue tray
    want: green block in blue tray

several parts:
  - say: "yellow block in the red bowl, green block in the blue bowl, and the cup to the middle"
    scene: yellow block, green block, white cup, red bowl, blue bowl
    want: yellow block in red bowl; green block in blue bowl; white cup at middle
  - say: "the cardamom goes in the spice tin while the daikon goes in the crate"
    scene: cardamom = green block, daikon = white block, zester = yellow block, spice tin = red bowl, crate = brown tray
    want: cardamom in spice tin; daikon in crate
  - say: "put the orange block away in the drawer and make sure it's shut afterwards"
    scene: open drawer, orange block, cyan block
    want: orange block in drawer; drawer is closed
  - say: "the protractor is in the drawer. get it out and put it in the gauge case"
    scene: closed drawer, protractor = yellow block in drawer, rasp = gray block, gauge case = black tray
    want: drawer is free; protractor in gauge case
  - say: "unstack the blocks, then pull the drawer open"
    scene: closed drawer, purple block, red block on purple block
    want: red block + purple block on table; drawer is open
  - say: "set the rosin on the pumice and then hold up the beeswax"
    scene: rosin = orange block, pumice = gray block, beeswax = yellow block
    want: rosin on pumice; beeswax is held
  - say: "swap the two blocks so each is in the other bowl"
    scene: pink block in green bowl, blue block in yellow bowl, green bowl, yellow bowl
    want: pink block in yellow bowl; blue block in green bowl
  - say: "take the ledger off the almanac and put it on the daybook instead"
    scene: almanac = blue block, ledger = green block on almanac, daybook = red block
    want: ledger on daybook
  - say: "empty the bowl onto the table and put the cup on the left side"
    scene: gray block in red bowl, red bowl, cyan cup
    want: gray block on table; cyan cup at left side
  - say: "bodkin in the drawer, thimble in the notions box"
    scene: open drawer, bodkin = gray block, thimble = yellow cup, notions box = pink tray
    want: drawer is free; bodkin in drawer; thimble in notions box

refusals:
  - say: "peel and dice the rutabaga"
    scene: rutabaga = yellow block, daikon = white block, colander = gray bowl
    want: refusal
  - say: "tell me a joke about robots"
    scene: red block, blue cup, green tray
    want: refusal
  - say: "put the micrometer in the gauge case"
    scene: gasket = orange block, sprocket = black block, gauge case = blue tray
    want: refusal
  - say: "move the pink cup onto the tray"
    scene: green block, yellow block, white tray
    want: refusal
  - say: "solder the thermistor to the breadboard"
    scene: thermistor = blue block, breadboard = white block, antistatic tray = pink tray
    want: refusal
  - say: "go to the kitchen and make me a coffee"
    scene: brown cup, white block, red bowl
    want: refusal
  - say: "how much does a new spokeshave cost?"
    scene: spokeshave = brown block, rasp = gray block, scrap tub = red bowl
    want: refusal
  - say: "put the green block in the drawer"
    scene: green block, orange block, blue bowl
    want: refusal
  - say: "drop the bobbin in the dishwasher"
    scene: bobbin = white block, thimble = gray cup, notions box = pink tray
    want: refusal
  - say: "fill the blue cup with water"
    scene: blue cup, yellow block, gray bowl
    want: refusal
