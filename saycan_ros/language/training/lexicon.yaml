# What things are called. Each kind has the words for it, the things that are of it, and what they
# are wanted for. "a/b" gives one thing's other names. A word that ends in "+" has no plural.
# `is` names a wider kind. A kind's members are hard negatives for each other.
kinds:
  food: {called: [food+, foodstuff, edible item], for: [to eat, edible, for lunch, for my hunger, to fill my stomach, to munch on, I can eat]}
  fruit:
    is: [food, produce, snack]
    called: [fruit, fruit+, piece of fruit]
    for: [fruity]
    things: [apple, banana, pear, peach, plum, lemon, lime, mango, kiwi, grape, strawberry, cherry, melon, pineapple, apricot, tangerine/mandarin, grapefruit, blueberry, fig]
  produce: {called: [produce+, fresh food+], for: [healthy to eat, fresh to eat]}
  vegetable:
    is: [food, produce]
    called: [vegetable, veggie, veg+]
    for: [for a salad]
    things: [carrot, potato/spud, onion, cucumber, broccoli+, lettuce+, cabbage, eggplant/aubergine, zucchini/courgette, radish, leek, celery+, garlic+, pumpkin, bell pepper]
  snack: {is: [food], called: [snack], for: [to snack on, to nibble]}
  salty snack:
    is: [snack]
    called: [salty snack, savory snack]
    for: [salty, crunchy]
    things: [pretzel, cracker, popcorn+, peanut, potato chips+/crisps+/bag of chips/chips+, corn chips+/bag of chips/chips+, tortilla chips+/chip bag/chips+]
  sweet:
    is: [snack]
    called: [sweet, dessert, treat, candy+]
    for: [sweet, sugary, for my sweet tooth]
    things: [cookie/biscuit, chocolate bar/chocolate+, lollipop, muffin, donut/doughnut, cupcake, brownie, marshmallow, toffee]
  bar: {is: [snack], called: [snack bar], for: [for energy], things: [granola bar/cereal bar, protein bar]}
  baked: {is: [food], called: [baked good, pastry, bread+], things: [bagel, croissant, baguette, bun, sandwich]}
  dairy: {is: [food], called: [dairy+, dairy product], things: [cheese+, yogurt, butter+]}
  drink: {called: [drink, beverage, refreshment], for: [to drink, to sip, for my thirst, refreshing, drinkable, because I am thirsty]}
  soda:
    is: [drink, sugary drink]
    called: [soda, soft drink, fizzy drink, pop+, can of soda]
    for: [fizzy, carbonated, bubbly]
    things: [sprite can/sprite, fanta can/fanta, ginger ale, root beer, cherry soda/cherry drink, lemon soda/lemon drink, tonic]
  cola: {is: [soda, caffeine], called: [cola], things: [coke can/coke/coca cola, pepsi can/pepsi, dr pepper]}
  sugary drink: {called: [sugary drink, sweet drink]}
  caffeine: {called: [caffeinated drink], for: [with caffeine, caffeinated, to wake me up, to keep me awake]}
  hot drink: {is: [drink, caffeine], called: [hot drink, warm drink], things: [coffee, tea, espresso, latte]}
  energy drink: {is: [drink, caffeine, sugary drink], called: [energy drink], things: [monster can/monster, redbull can/red bull]}
  still drink:
    is: [drink]
    called: [still drink]
    for: [to hydrate, to rehydrate with]
    things: [water bottle/water+/bottle of water, apple juice/juice+, milk carton/milk+, lemonade, smoothie, coconut water]
  alcohol: {is: [drink], called: [alcohol+, alcoholic drink, booze+], for: [alcoholic], things: [beer, wine bottle/wine+, cider, whisky]}
  seasoning:
    called: [seasoning, spice, condiment]
    for: [to season my food, to add flavor]
    things: [salt shaker/salt+, pepper mill, ketchup+, mustard+, cinnamon+, paprika+, oregano+, soy sauce+, vinegar+]
  cutlery:
    is: [utensil, metal]
    called: [cutlery+, silverware+, flatware+, eating utensil]
    for: [to eat with]
    things: [fork, spoon, knife, teaspoon, butter knife, soup spoon, steak knife]
  utensil: {called: [utensil, kitchen utensil, kitchenware+]}
  cooking:
    is: [utensil]
    called: [cooking tool, kitchen tool, kitchen gadget]
    for: [to cook with, for cooking, for baking]
    things: [spatula, whisk, ladle, peeler, grater, tongs+, rolling pin, can opener/tin opener, corkscrew]
  crockery: {called: [crockery+, dishware+, tableware+, china+], for: [breakable, fragile], things: [plate, saucer, teacup, teapot, wine glass]}
  tool:
    called: [tool, hand tool]
    for: [for repairs, to fix things with]
    things: [hammer/mallet, screwdriver, wrench/spanner, pliers+, saw, drill, chisel, clamp, hex key/allen key, crowbar, tape measure/measuring tape]
  fastener:
    is: [metal]
    called: [fastener, hardware+, fixing]
    for: [to fasten things]
    things: [screw, bolt, nut, nail, washer, rivet, hinge, bracket]
  metal: {called: [metal thing, metal object, metal item], for: [made of metal, metallic, metal], things: [key, coin, spring, chain, padlock/lock]}
  stationery:
    called: [stationery+, office supply, school supply, office stuff+]
    things: [stapler, eraser/rubber, ruler, paperclip/paper clip, notebook/notepad, envelope, glue stick/glue+, sticky tape/tape+, sharpener, scissors+, sticky note/post-it]
  writing:
    is: [stationery]
    called: [writing tool, writing implement, writing instrument]
    for: [to write with, for writing, to draw with, to take notes with]
    things: [pen/biro/ballpoint, pencil, marker/felt tip/sharpie, crayon, highlighter, chalk+]
  reading: {called: [reading material+, publication], for: [to read], things: [book, novel, magazine, newspaper, comic, dictionary]}
  toy:
    called: [toy, plaything]
    for: [to play with, for the kids, fun]
    things: [doll, teddy bear/teddy, toy car, yo-yo, marble, rubber duck/duckie, puzzle, lego brick/lego+, spinning top, rattle, domino, puppet]
  animal:
    called: [animal, creature, animal figure]
    things: [horse/pony, cow, pig, sheep, lion, tiger, elephant, giraffe, zebra, dog/puppy, cat/kitten, rabbit/bunny, frog]
  bird: {is: [animal], called: [bird], for: [that can fly], things: [owl, parrot, eagle, swan]}
  vehicle: {called: [vehicle], for: [with wheels], things: [truck/lorry, bus, tractor, train, motorbike/motorcycle, van]}
  chess: {called: [chess piece, game piece], things: [pawn, rook, bishop, knight]}
  sport:
    called: [sports gear+, sports equipment+, sporting good]
    for: [to exercise with]
    things: [tennis ball, golf ball, baseball, frisbee, racket, dumbbell, shuttlecock, jump rope]
  electronics:
    called: [electronics+, gadget, device, electronic device, tech+]
    for: [electronic, with a battery]
    things: [phone/mobile/cellphone, tablet/ipad, remote/remote control, mouse, camera, headphones+/headset, calculator, charger, speaker, usb stick/flash drive/thumb drive, game controller/gamepad]
  component:
    called: [component, electronic part, electrical component]
    things: [resistor, capacitor, battery, cable/cord, fuse, motor, sensor, switch, circuit board/pcb]
  light: {called: [light source], for: [to see in the dark, that gives light], things: [flashlight/torch, candle, lantern, light bulb/bulb]}
  cleaning:
    called: [cleaning supply, cleaning product, cleaning stuff+]
    for: [to clean with, for cleaning, to wipe the spill, to wipe up the mess, to mop it up, to scrub the sink with, to clean up, to wash the dishes with]
    things: [sponge, cloth/rag, dish brush/scrubber, paper towel/kitchen roll, dish soap/detergent+, duster, wet wipe]
  toiletry:
    called: [toiletry, bathroom item, hygiene product, personal care item]
    things: [toothbrush, toothpaste+, soap+, shampoo+, comb, razor/shaver, deodorant, hairbrush, floss+, lotion+]
  makeup: {called: [makeup+, cosmetic, beauty product], things: [lipstick, mascara+, nail polish+, perfume+, eyeliner]}
  medical:
    called: [medical supply, medicine+, first aid supply, medication]
    for: [for first aid]
    things: [bandage, aspirin+, pill bottle/pills+, syringe, thermometer, band-aid/plaster, inhaler, ibuprofen+]
  clothing:
    called: [clothing+, clothes+, garment, laundry+]
    for: [to wear, to keep me warm]
    things: [sock, glove, hat/cap, scarf, shirt, mitten, sweater/jumper, jacket]
  footwear: {called: [footwear+], for: [for my feet], things: [shoe, boot, sandal, slipper, sneaker/trainer]}
  jewelry:
    called: [jewelry+, jewellery+, valuable, accessory]
    for: [precious]
    things: [ring, necklace, bracelet, earring, watch/wristwatch, brooch]
  personal: {called: [belonging, personal item], things: [wallet/billfold, purse/handbag, sunglasses+/shades+, passport, umbrella, keychain/key ring]}
  flower: {is: [plant], called: [flower, blossom], things: [tulip, daisy, lily, sunflower, orchid]}
  plant: {called: [plant, greenery+], things: [cactus, fern, seedling]}
  nature: {called: [natural object, outdoor find], things: [stone/rock/pebble, shell/seashell, pinecone, feather, twig/stick, leaf, acorn]}
  instrument: {called: [instrument, musical instrument], for: [to make music with, musical], things: [flute, harmonica, drum, bell, whistle, tambourine]}
  lab: {called: [lab equipment+, labware+, glassware+], things: [beaker, test tube, flask, vial, petri dish]}
  art: {called: [art supply, craft supply], for: [to paint with, for crafts], things: [paintbrush, paint tube/paint+, palette, ribbon, sticker, bead, yarn+/wool+]}
  rubbish:
    called: [trash+, rubbish+, garbage+, litter+, waste+, junk+]
    things: [wrapper, banana peel, used tissue, apple core, crumpled paper, empty can, bottle cap]
  household:
    called: [household item]
    things: [pillow/cushion, rug/carpet, curtain/drape, blanket/throw, lamp/light, clock/timepiece, photo/picture, mirror/looking glass, tap/faucet, broom/sweeper, kettle/water boiler, hanger/coat hanger]
  outdoor:
    called: [outdoor gear+, camping gear+]
    things: [backpack/rucksack, rope/cord, shovel/spade, axe/hatchet, binoculars+/field glasses+, thermos/vacuum flask, matches+/matchbox, map/chart]
  baby: {called: [baby item, baby stuff+], things: [diaper/nappy, pacifier/dummy, bib, baby bottle/feeding bottle]}
  solid: {called: [shape, geometric shape], things: [sphere/ball, cylinder, cone, pyramid, star, disc/disk, tile, peg]}
  part: {called: [part, machine part, spare part], things: [gear/cog, bearing, shaft/axle, wheel, valve, pipe/tube, pulley]}
  needlework:
    called: [sewing supply, sewing thing, sewing stuff+, haberdashery+]
    for: [to sew with, for sewing, for mending clothes]
    things: [needle, thread+/cotton reel, button, pincushion, zipper/zip, safety pin]
  garden:
    called: [garden tool, gardening supply, gardening stuff+]
    for: [to garden with, for the garden]
    things: [rake, hoe, watering can, seed packet, flowerpot/plant pot, hose]
  woodwork: {is: [tool], called: [woodworking tool, carpentry tool], for: [for woodwork], things: [sandpaper+, hand plane, set square]}
  safety: {called: [safety gear+, protective equipment+], for: [to protect me], things: [goggles+/safety glasses+, helmet/hard hat, earplug, face mask]}

# Properties that cut across the kinds.
traits:
  - {called: [drinkware+, drinking vessel], for: [to drink from, to drink out of], things: [teacup, wine glass, water bottle, thermos]}
  - {called: [square thing, boxy thing], for: [square, cube-shaped], things: [tile, lego brick, sticky note]}
  - {called: [sharp thing, sharp object, blade], for: [sharp, to cut with, to cut the string with], things: [knife, steak knife, scissors, saw, razor]}
  - {called: [round thing], for: [round, that rolls], things: [sphere, tennis ball, golf ball, baseball, marble, wheel, coin, disc, apple]}
  - {called: [soft thing], for: [soft, fluffy], things: [sponge, cloth, teddy bear, sock, scarf, marshmallow, yarn, feather, sweater, mitten]}
  - {called: [citrus+, citrus fruit], for: [sour], things: [lemon, lime, tangerine, grapefruit]}
  - {called: [berry], things: [strawberry, blueberry]}
  - {for: [to measure with], called: [measuring tool], things: [ruler, tape measure, thermometer]}
  - {for: [to drive a nail, to bang this nail in], things: [hammer]}
  - {for: [to tighten a screw], things: [screwdriver]}
  - {for: [to tighten a bolt, to loosen a nut], things: [wrench, pliers]}
  - {for: [to stick things together, sticky], things: [glue stick, sticky tape]}
  - {for: [for my headache, for the pain], called: [painkiller], things: [aspirin, ibuprofen]}
  - {called: [cutting thing, cutting tool], things: [knife, scissors, saw, steak knife]}
  - {called: [writing thing, drawing thing], things: [pen, pencil, marker, crayon]}
  - {called: [cleaning thing], things: [sponge, cloth, duster, dish brush]}
  - {called: [wooden thing], for: [wood, made of wood], things: [twig, rolling pin, pencil]}
  - {for: [paper, made of paper], things: [envelope, newspaper, magazine, sticky note, notebook]}
  - {for: [glass, made of glass], things: [wine glass, beaker, flask, vial, test tube, marble]}
  - {for: [to make a call with], things: [phone]}
  - {for: [to brush my teeth with], things: [toothbrush, toothpaste]}
  - {for: [to open the door with], things: [key]}
  - {for: [to eat soup with, to stir with], things: [spoon, soup spoon, teaspoon]}

# What the camera knows by sight.
shapes: [block/cube/brick/cuboid/square/building block/piece, cup/mug/tumbler/glass/beaker/goblet, bowl/dish/basin/pot, tray/platter/pan/serving tray/salver, drawer/cabinet/cupboard]
holders: [box/carton, basket/hamper, tub/bin, bag/sack, jar, pot/saucepan, bucket/pail, crate, toolbox/tool box, case, tin, vase, caddy, rack, holder, sink, lunchbox, fruit bowl, toy box, pencil case, laundry basket, cutlery tray, recycling bin, parts bin, cookie jar, tote, pouch, organizer, trash/trash can/garbage can/wastebasket/rubbish bin/bin/waste bin]
holder_called: [container, receptacle]
surfaces: [shelf, book, plate, mat, coaster, cutting board/chopping board, napkin/serviette, scale, stand/pedestal, pallet, lid, towel, platform]
sliders: [drawer, top drawer, cabinet, locker, desk drawer, cupboard]
places: [loading area/loading zone, drop zone/drop-off area, pickup point/pickup spot, inspection station, staging area, conveyor/conveyor belt, workbench/bench, desk, counter/countertop, far counter, close counter/near counter, kitchen table, sofa/couch, windowsill, station b, outbox, charging dock, reject pile, zone 2, front desk, pantry, fridge/refrigerator]

# A colour's other names.
colors:
  red: [crimson, scarlet, ruby, maroon, reddish]
  orange: [amber, orangey, tangerine, rust]
  yellow: [golden, gold, yellowish, mustard]
  green: [emerald, olive, greenish, jade]
  cyan: [turquoise, teal, aqua]
  blue: [navy, azure, cobalt, bluish, sapphire]
  purple: [violet, lilac, lavender, mauve, indigo]
  pink: [magenta, rose, fuchsia, pinkish, salmon]
  brown: [tan, chocolate, brownish, beige]
  gray: [grey, grey, grey, silver, slate, ash, charcoal]
  white: [ivory, cream]
  black: [ebony]
hues:
  warm-colored: [red, orange, yellow]
  warm coloured: [red, orange, yellow]
  cool-colored: [blue, green, cyan, purple]
  primary-colored: [red, blue, yellow]
# A thing without one of these in its name is not the one meant; one without a harmless word is.
adjectives: [tall, old, new, wooden, plastic, striped, spare, dirty, clean, broken, heavy, steel, paper, ripe, long, used]
harmless: [small, big, little, tiny, large, nice, lovely, bright, dark, shiny]
# For names that no model knows, so that it learns to copy.
syllables: [ba, co, dri, fen, gal, hob, ju, kle, lom, mur, nix, pla, quo, ril, sno, tam, vek, wid, zer, et, "on", ic, um, ator, ette, ing, le]
# For made-up skills, so that it learns to use a skill that the prompt describes.
verbs: [slide, drag, roll, toss, nudge, sweep, tip, flick, steer, ferry, shunt, lower]
