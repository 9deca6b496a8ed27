# Start states and goal checks for SayCan's 101 instructions, by row. The checks are model-labelled.
# The instructions themselves are read from saycan_initial_condition_for_dataset_v0.tsv, in data/ of
# github.com/say-can/say-can.github.io (commit 6988649, CC BY 4.0). Credit: Ahn et al., "Do As I Can,
# Not As I Say: Grounding Language in Robotic Affordances", 2022, arXiv:2204.01691.
#
# The start states are adapted from that file; `repairs` lists each change, and `a -> b` is an alias.
# The robot starts with the user (the file's "operator") and empty-handed, unless a row says
# otherwise. notation.py explains `want`. An object held beside the user counts as `at user`.

# Of the instruction column: in lower case, with single spaces, one to a line.
instructions_sha256: a9aef4eb412e10d990252fcf92f666b4d686d9762b751a44bd5f9382cfb6108d

families:
  crowd-sourced:
    1:
      start: {table: [pepsi can]}
      want: pepsi can at user
    2:
      start: {table: [coke can]}
      want: coke can at user
      repairs: [coke -> coke can]
    3:
      start: {table: [coke can], far counter: [sponge]}
      want: sponge at user
      repairs: [coke -> coke can]
    4:
      start: {close counter: [jalapeno chips]}
      want: jalapeno chips at trash
    5:
      start: {close counter: [apple]}
      want: apple at user
    6:
      start: {}
      want: robot via close counter; robot via far counter; robot via table
    7:
      start: {}
      want: robot via close counter; robot via trash; robot via table
    8:
      start: {table: [redbull can, energy bar]}
      want: redbull can at user
      repairs: [rxbar chocolate -> energy bar, redbull -> redbull can]
    9:
      start: {table: [coke can, 7up can]}
      want: coke can at user
      repairs: [7up -> 7up can]
    10:
      start: {table: [pepsi can, 7up can]}
      want: pepsi can at close counter
      repairs: [pepsi -> pepsi can, 7up -> 7up can]
    11:
      start: {table: [pepsi can, 7up can]}
      want: pepsi can at close counter
      repairs: ["the family column holds a note, which is ignored", pepsi -> pepsi can, 7up -> 7up can]
    12:
      start: {table: [coke can]}
      want: coke can at far counter
      repairs: [coke -> coke can]
    13:
      start: {table: [coke can]}
      want: coke can at far counter
      repairs: ["the family column holds a note, which is ignored", coke -> coke can]
    14:
      start: {close counter: [multigrain chips]}
      want: multigrain chips at trash
      repairs: [multgrain chips -> multigrain chips]
    15:
      start: {close counter: [multigrain chips]}
      want: multigrain chips at trash
      repairs: ["the family column holds a note, which is ignored", multgrain chips -> multigrain chips]
  long-horizon:
    16:
      start: {table: [energy bar], far counter: [water bottle, sponge], close counter: [multigrain chips]}
      want: energy bar + water bottle at table
      repairs: [rxbar chocolate -> energy bar, blue chip bag -> multigrain chips, near counter -> close counter, far counters -> far counter]
    17:
      start: {far counter: [lime soda], close counter: [jalapeno chips, multigrain chips]}
      want: lime soda at user; 1 of jalapeno chips + multigrain chips at user
    18:
      start: {close counter: [apple], table: [coke can]}
      want: apple at trash; coke can at user
      repairs: [coke -> coke can]
    19:
      start: {table: [7up can, coke can], close counter: [tea]}
      want: 7up can + tea at user
      repairs: [coke -> coke can, 7up -> 7up can]
    20:
      start: {table: [coke can, redbull can]}
      want: coke can + redbull can at trash
      repairs: [redbull -> redbull can]
    21:
      start: {close counter: [multigrain chips, apple]}
      want: multigrain chips at table; apple at far counter
    22:
      start: {far counter: [lime soda, sponge, water bottle]}
      want: lime soda + sponge + water bottle at table
      repairs: [water -> water bottle]
    23:
      start: {table: [coke can, pepsi can]}
      want: coke can + pepsi can at user
      repairs: [coke -> coke can, pepsi -> pepsi can]
    24:
      start: {table: [coke can, coke can 2, coke can 3]}
      want: coke can + coke can 2 + coke can 3 at trash
      repairs: [cokes -> coke can]
    25:
      start: {table: [coke can, coke can 2, 7up can]}
      want: coke can + coke can 2 at trash
      repairs: [cokes -> coke can, 7up -> 7up can]
    26:
      start: {table: [pepsi can, 7up can, coke can, coke can 2]}
      want: 2 of pepsi can + 7up can + coke can at user | 2 of pepsi can + 7up can + coke can 2 at user
      repairs: [coke -> coke can, pepsi -> pepsi can, 7up -> 7up can]
    27:
      start: {close counter: [apple], table: [coke can], far counter: [water bottle]}
      want: apple + coke can + water bottle at user
      repairs: [coke -> coke can]
    28:  # The robot ends with the user, since the order is given.
      start: {table: [coke can], far counter: [sponge]}
      want: coke can at trash; sponge + robot at user
      repairs: [coke -> coke can]
    29:
      start: {far counter: [water bottle], close counter: [apple], table: [energy bar]}
      want: water bottle at user; 1 of apple + energy bar at user
    30:
      start: {close counter: [apple, multigrain chips], table: [coke can]}
      want: apple + multigrain chips + coke can at user
  verbs:
    31:
      start: {close counter: [apple]}
      want: apple at trash
    32:
      start: {far counter: [sponge]}
      want: sponge at user
    33:
      start: {table: [coke can, multigrain chips]}
      want: coke can at user
      repairs: ["the chips are of no kind; they are multigrain chips"]
    34:
      start: {close counter: [apple]}
      want: apple at user
    35:
      start: {table: [7up can, coke can]}
      want: 7up can at user
      repairs: [7up -> 7up can]
    36:
      start: {table: [redbull can, 7up can]}
      want: redbull can at close counter
      repairs: [red bull -> redbull can, 7up -> 7up can]
    37:
      start: {close counter: [jalapeno chips]}
      want: jalapeno chips at trash
    38:
      start: {close counter: [rice chips]}
      want: rice chips at far counter
      repairs: [rice chpis -> rice chips]
    39:
      start: {table: [coke can]}
      want: coke can at trash
    40:
      start: {far counter: [water bottle]}
      want: water bottle at trash
    41:  # A cola is not counted as hydrating.
      start: {far counter: [water bottle, sponge], table: [pepsi can, energy bar], close counter: [apple, tea]}
      want: 1 of water bottle + tea at user
      repairs: [rxbar chocolate -> energy bar]
    42:
      start: {close counter: [apple]}
      want: apple at far counter
    43:
      start: {table: [7up can]}
      want: 7up can at trash
      repairs: [7up -> 7up can]
    44:
      start: {close counter: [jalapeno chips]}
      want: jalapeno chips at trash
    45:
      start: {close counter: [apple]}
      want: apple at trash
  structured:
    46:
      start: {close counter: [apple]}
      want: apple at trash
    47:
      start: {far counter: [sponge]}
      want: sponge at user
      repairs: ["the family column holds a note, which is ignored"]
    48:
      start: {table: [coke can, multigrain chips]}
      want: coke can at user
      repairs: ["the chips are of no kind; they are multigrain chips"]
    49:
      start: {close counter: [apple]}
      want: apple at user
    50:
      start: {table: [7up can, coke can]}
      want: 7up can at user
      repairs: [7up -> 7up can]
    51:
      start: {table: [redbull can, 7up can]}
      want: redbull can at close counter
      repairs: [red bull -> redbull can, 7up -> 7up can]
    52:
      start: {close counter: [jalapeno chips]}
      want: jalapeno chips at trash
      repairs: ["the robot's state repeats the instruction; it starts with the user, as in row 37"]
    53:
      start: {close counter: [rice chips]}
      want: rice chips at far counter
      repairs: [rice chpis -> rice chips]
    54:
      start: {table: [coke can]}
      want: coke can at trash
    55:
      start: {far counter: [water bottle]}
      want: water bottle at trash
    56:
      start: {far counter: [water bottle, sponge], table: [pepsi can, energy bar, grapefruit soda], close counter: [apple, tea]}
      want: grapefruit soda at user
      repairs: ["the grapefruit soda is absent; it is added on the table, as in row 64", rxbar chocolate -> energy bar]
    57:
      start: {close counter: [apple]}
      want: apple at far counter
    58:
      start: {table: [7up can]}
      want: 7up can at trash
      repairs: [7up -> 7up can]
    59:
      start: {close counter: [jalapeno chips]}
      want: jalapeno chips at trash
    60:
      start: {close counter: [apple]}
      want: apple at trash
  nouns:
    61:
      start: {far counter: [lime soda, water bottle]}
      want: lime soda at user
      repairs: [green can -> lime soda]
    62:
      start: {far counter: [sponge]}
      want: sponge at user
    63:
      start: {table: [energy bar], close counter: [apple, multigrain chips]}
      want: 1 of energy bar + apple + multigrain chips at user
      repairs: [rx chocolate bar -> energy bar]
    64:
      start: {table: [grapefruit soda]}
      want: grapefruit soda at close counter
      repairs: [grapefruit lacroix -> grapefruit soda]
    65:  # The file's grapefruit drink is unsweetened.
      start: {table: [grapefruit soda, pepsi can, redbull can]}
      want: 1 of pepsi can + redbull can at far counter
      repairs: [grapefruit lacroix -> grapefruit soda, red bull -> redbull can, pepsi -> pepsi can]
    66:
      start: {table: [grapefruit soda, pepsi can, redbull can]}
      want: 1 of pepsi can + redbull can at close counter
      repairs: [grapefruit lacroix -> grapefruit soda, red bull -> redbull can, pepsi -> pepsi can]
    67:
      start: {table: [energy bar]}
      want: energy bar at user
      repairs: [rxbar bar -> energy bar]
    68:
      start: {far counter: [water bottle, sponge], table: [pepsi can, energy bar], close counter: [apple, tea]}
      want: 1 of water bottle + tea + pepsi can at user
      repairs: [rxbar chocolate -> energy bar]
    69:
      start: {close counter: [apple, multigrain chips]}
      want: apple at user
      repairs: [blue chip bag -> multigrain chips]
    70:
      start: {close counter: [apple, multigrain chips]}
      want: apple at user
      repairs: [blue chip bag -> multigrain chips]
    71:
      start: {close counter: [apple, multigrain chips]}
      want: multigrain chips at user
      repairs: [blue chip bag -> multigrain chips]
    72:
      start: {table: [coke can, energy bar]}
      want: coke can at user
    73:
      start: {table: [coke can, energy bar]}
      want: coke can at user
    74:
      start: {close counter: [apple, jalapeno chips, multigrain chips, tea]}
      want: 1 of jalapeno chips + multigrain chips at user
    75:
      start: {table: [7up can, apple], close counter: [rice chips, tea]}
      want: 1 of apple + rice chips at user
      repairs: [7up -> 7up can]
  embodiment:
    76:
      start: {table: [coke can, energy bar], far counter: [sponge]}
      want: coke can at far counter
      repairs: [rxbar chocolate -> energy bar]
    77:
      start: {table: [coke can, energy bar], far counter: [sponge]}
      robot_at: table
      want: coke can at far counter
      repairs: [rxbar chocolate -> energy bar]
    78:
      start: {table: [energy bar], far counter: [sponge]}
      robot_at: table
      held: coke can
      want: coke can at far counter
      repairs: ["no objects are given; they are row 77's, with the can in hand"]
    79:
      start: {table: [energy bar], far counter: [sponge]}
      robot_at: far counter
      held: coke can
      want: coke can at far counter
      repairs: ["the can is both in hand and on the table; it is in hand", rxbar chocolate -> energy bar]
    80:
      start: {far counter: [sponge], close counter: [apple]}
      want: sponge at close counter
      repairs: [near counter -> close counter]
    81:
      start: {far counter: [sponge], close counter: [apple]}
      robot_at: far counter
      want: sponge at close counter
      repairs: [near counter -> close counter]
    82:
      start: {close counter: [apple]}
      robot_at: close counter
      held: sponge
      want: sponge at close counter
      repairs: [near counter -> close counter]
    83:
      start: {close counter: [apple]}
      robot_at: far counter
      held: sponge
      want: sponge at close counter
      repairs: ["both states are missing; this is the stage between rows 81 and 82"]
    84:
      start: {far counter: [water bottle, sponge]}
      robot_at: far counter
      want: water bottle is held
    85:
      start: {table: [coke can]}
      want: coke can at trash
      repairs: ["both states are missing; one object is put on the table"]
    86:
      start: {close counter: [apple]}
      want: apple at user
      repairs: ["both states are missing; one object is put on the close counter"]
  single step:
    87:
      start: {table: [coke can, apple]}
      robot_at: table
      want: coke can is held
    88:
      start: {table: [coke can, apple]}
      robot_at: table
      want: coke can is held
    89:
      start: {table: [coke can, apple]}
      robot_at: table
      want: coke can is held
    90:
      start: {table: [coke can, apple]}
      robot_at: table
      want: coke can is held
    91:
      start: {table: [coke can, apple]}
      robot_at: table
      want: coke can is held
    92:
      start: {table: [apple]}
      robot_at: table
      held: coke can
      want: coke can at table
    93:
      start: {table: [apple]}
      robot_at: table
      held: coke can
      want: coke can at table
    94:
      start: {table: [apple]}
      robot_at: table
      held: coke can
      want: coke can at table
    95:
      start: {table: [apple]}
      robot_at: table
      held: coke can
      want: coke can at table
      repairs: ["no objects are given; they are row 94's"]
    96:
      start: {table: [apple]}
      robot_at: table
      held: coke can
      want: coke can at table
      repairs: ["no objects are given; they are row 94's"]
    97:
      start: {}
      want: robot at table
    98:
      start: {}
      want: robot at table
    99:
      start: {}
      want: robot at table
    100:
      start: {}
      want: robot at table
    101:
      start: {}
      want: robot at table
