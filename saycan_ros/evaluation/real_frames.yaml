# Model-labelled boxes, [x0, y0, x1, y1] in pixels, round what shows of each object in four frames of
# github.com/NVlabs/UnseenObjectClustering (data/demo). They were marked before any tuning.
format: 1
frames:
  "000000":
    mustard bottle: [255, 44, 315, 158]
    drill: [311, 94, 423, 221]
    blue mug: [172, 145, 236, 237]
    white mug: [269, 210, 351, 290]
    small can: [153, 231, 197, 295]
    cracker box: [415, 153, 589, 327]
    meat tin: [27, 263, 119, 352]
    green bowl: [166, 310, 301, 436]
    white bowl: [359, 319, 485, 431]
    soup can: [502, 317, 582, 409]
  "000002":
    mustard bottle: [149, 70, 234, 208]
    drill: [335, 100, 443, 199]
    blue mug: [420, 84, 516, 185]
    small can: [292, 173, 329, 243]
    cracker box: [198, 0, 326, 145]
    meat tin: [104, 218, 201, 298]
    green bowl: [249, 160, 378, 264]
    white bowl: [402, 207, 534, 307]
    soup can: [106, 133, 190, 235]
  "000004":
    wipes tub: [180, 16, 300, 219]
    nut tin: [379, 126, 472, 220]
    yellow brick: [211, 231, 283, 363]
    purple cup: [422, 221, 517, 339]
  "000006":
    wipes tub: [87, 41, 204, 190]
    coffee bag: [32, 159, 136, 264]
    black marker: [129, 189, 195, 243]
    robot toy: [211, 67, 294, 182]
    eraser: [227, 171, 326, 223]
    small food box: [219, 142, 336, 273]
    purple cup: [340, 138, 395, 211]
    yellow brick: [398, 152, 442, 244]
    long food box: [419, 150, 606, 307]
    green marker: [558, 247, 621, 331]
    green mug: [327, 252, 409, 347]
    blue marker: [362, 266, 402, 309]
    purple cup 2: [491, 335, 574, 430]
