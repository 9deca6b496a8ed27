# A grammar of requests with their goals. A rule is "WORDS => GOAL", after an optional weight "3*".
# [a|b|] is a choice of words. {name} is a rule or a word list, filled the same on both sides;
# {name2} is a second, different one, and {name.s} the plural. A rule without "=>" is the same on
# both sides. The word lists come from lexicon.yaml: noun, holder, surface, slider, place, color,
# shade, adjective, kind, mass, purpose, quality. docs/language.md explains the goals.

# The benchmark's unseen kinds of task. `--hold-out` leaves these rules out.
unseen: [spread, matching, stack_at, beside_a_little, corner_by, corner_first, line]

rules:
  request:
    - 16* {task}
    - 5* {ask} {task} => {task}
    - 2* {task}[ please|, please|, thanks| for me| now|, ok?| if you can| when you get a chance|, thank you| right away|. thanks] => {task}
    - 2* {chat}[,|.|, so|;| -|!] [{ask} |]{task}[||. thanks|, cheers] => {task}
    - "{task}[,|.| because| since] {chat} => {task}"
    - 3* {short}[ and|, then| and then|. after that,|; also|. next|, and| and also|. then|, and afterwards] {short2} => {short}; {short2}
    - 0.5* first {short}[, then|, second|. once that's done,| and only then] {short2} => {short}; {short2}
    - 0.5* {short} [after you|but first|once you|, but before that] {short2} => {short2}; {short}
    - 0.3* before you {short}, {short2} => {short2}; {short}
    - 0.3* after you {short}, {short2} => {short}; {short2}
    - 0.3* {short}, {short2}[, and| and finally|, then] {short3} => {short}; {short2}; {short3}
    - 2.2* [{ask} |||]{impossible} => none
    - 1.6* {no_task} => none
    - 1.2* {chat}[,|.|;| -] {task}[,|.|, and| because| since|, as] {chat2} => {task}
    - 1.5* [{ask} |]{task} {deadline}[|, please|, and {chat}] => {task}
    - 0.5* {deadline}[,|] {task} => {task}
    - 0.8* [finish by|end with this:|last of all|the last step:|lastly] {short}[. start with this:|. but to begin,|; first of all,|. before anything else] {short2} => {short2}; {short}
    - 0.5* [two things:|two jobs.|1.|a)|step one:] {short}[. 2.|; secondly|, and b)|. step two:|, plus] {short2} => {short}; {short2}
    - 0.4* {short}[. oh and|. while you're at it,|. and when that's finished,|, not forgetting to] {short2} => {short}; {short2}
  ask:
    - "[please|can you|could you|would you|how would you|could you please|I need you to|I want you to|hey robot,|robot,|go ahead and|just|now|ok,|pls|kindly|I'd like you to|let's|try to|your job is to|will you|do me a favor and|be so kind as to|hi!|time to|can u|any chance you could|you should|help me|why don't you|is it possible to|make sure to|don't forget to] => ask"
    - 0.6* [be a dear and|be a pal and|be an angel and|I beg you,|might I ask you to|the plan is to|next job:|task:|all you have to do is|it's time you went and|remember to|you'll want to|feel free to|would you care to|I'm asking you to|could I get you to|mate,|oi,|please be careful and|gently|slowly|carefully] => ask
  chat:
    - "[I'm in a hurry|we're tidying up|my hands are full|the demo starts soon|it's a mess here|I'm done for today|good morning|sorry to bother you|the boss is coming|I can't reach it|we need the space|that looks wrong|it's in my way|one more thing|great job|I hurt my back|guests arrive at six|this is a test] => chat"
    - "[hi|hello|hey|morning|ok robot|right|um|hey there][,|!] [I'm about to start cooking|I'm setting up for class|we are closing soon|my shift is over|I need to sort out the bench|the inspector comes today|I'm packing for a trip|I have glue on my fingers|quick favour|hope you're well|long day] => chat"
    - "0.4* [I already dealt with|never mind|I'm still using|forget about|I'll take care of|we don't need] the {noun} => chat"
    - 2* [I'm|we're|I am|she's|the team is] [off to|about to|going to|trying to|busy trying to|meant to] {activity} => chat
    - 1.5* {person} [is on the way|keeps complaining|gets here soon|asked me twice|is waiting|will be cross otherwise|is off sick|says hello|needs the room] => chat
    - "[my hands are wet|my arm is in a sling|I'm on the phone|I've only got one hand free|my knees are killing me|the kettle's on|it's raining again|the bus leaves soon|what a week|I owe you one|no rush|it's urgent|don't ask why|you're a star|ugh|oh dear|phew|lovely weather today] => chat"

  # Noun phrases.
  named:
    - 10* {color} {noun}
    - 8* {noun}
    - "{adjective} {noun}"
    - 0.6* {shade} {noun}
    - 0.2* {adjective} {color} {noun}
    - 0.3* {color} {noun} 2
  vessel: ["5* {color} {holder}", "5* {holder}", "0.6* {adjective} {holder}", "0.3* {shade} {holder}"]
  the: ["[the|the|the|the|the|the|the|my|that|this|our||] => the"]
  every: ["[all the|all the|all|all of the|the|the|all my|those|these|all those|each of the|every one of the] => all"]
  one: ["[a|a|any|one|one of the|any one] => a"]
  count: [4* two, 2* three, four, 0.3* five, 2 => two, 3 => three, 0.3* 4 => four, a pair of => two, a couple of => two, 0.5* exactly two => two, 0.4* just two => two, 0.4* any two => two]
  nth: [3* second, 2* third, fourth, 2nd => second, 3rd => third]
  end: [3* left, 3* right, top, bottom, front, back]
  extreme:
    - "2* [leftmost|left-most|far left|furthest left|left-hand] => left"
    - "2* [rightmost|right-most|far right|right-hand] => right"
    - "[top|topmost|uppermost|highest|upper] => top"
    - "[bottom|bottommost|lowest|lower] => bottom"
    - "0.5* [front|frontmost] => front"
    - "0.5* [back|rear|rearmost] => back"
    - "[nearest|closest] => nearest"
    - "[farthest|furthest|most distant] => far"
    - "0.5* [biggest|largest|tallest] => largest"
    - "0.5* [smallest|tiniest|littlest] => smallest"
  side_of:
    - "3* [to the left of|left of|on the left of|on the left side of|to the left side of] => left of"
    - "3* [to the right of|right of|on the right of|on the right side of|on the right hand side of] => right of"
    - "1.5* [behind|in back of|beyond|on the far side of|just behind] => behind"
    - "1.5* [in front of|on the near side of|just in front of] => in front of"
  near: ["[nearest|nearest to|closest to|next to|beside|by|near|right next to|adjacent to|close to|closer to] => nearest"]
  far: ["[farthest from|furthest from|farthest away from|furthest away from|most distant from|far from] => far from"]
  function: [cutting, writing, measuring, cleaning, stirring, drawing, tightening, painting]
  that_is: ["[||||that is|that's|which is|sitting|lying|you see] => that"]
  landmark: ["5* the {vessel} => {vessel}", "2* the {named} => {named}"]
  selector:
    - 3* {that_is} {side_of} {landmark} => ({side_of} {landmark})
    - 3* {that_is} {near} {landmark} => (nearest {landmark})
    - 2* {that_is} {far} {landmark} => (far from {landmark})
    - 0.5* {that_is} {near} [you|the robot|your base] => (nearest)
    - 0.4* {that_is} {far} [you|the robot] => (far)
    - 0.5* {near} the {zone} => (nearest {zone})
    - 1.5* [on the|at the|furthest to the|on the far|most to the] {end} => ({end})
    - 1.5* [that is in|that's in|that's inside|currently in|sitting in|which is in] the {vessel} => (at {vessel})
    - "[that is on|that's on top of|sitting on|currently on|resting on] the {named} => (at {named})"
    - 0.6* [that is at|that's in|now in|sitting at] the {zone} => (at {zone})
    - 0.7* {that_is} [under|beneath|underneath] the {named} => (with {named})
    - 0.4* {that_is} between {landmark} and {landmark2} => (between {landmark}, {landmark2})
    - 0.5* [that isn't|that is not|which is not] {color} => (not {color})
    - 0.5* [the same color as|that matches|with the same colour as|whose color matches] {landmark} => (same color as {landmark})
    - 0.5* {that_is} [least far from|the shortest distance from|most closely next to|neighbouring|hugging|just by|the least distance away from] {landmark} => (nearest {landmark})
    - 0.4* {that_is} [least close to|least near|the greatest distance from|the longest way from|remotest from|way off from] {landmark} => (far from {landmark})
    - 0.4* [to|on] the {vessel}'s {column} => ({column} of {vessel})
    - 0.3* [that lies|standing|located|positioned|you'll find|I left] {side_of} {landmark} => ({side_of} {landmark})
  item:
    - 26* {the} {named} => {named}
    - 3* [a|a|any|one] {named} => a {named}
    - 0.7* [one of the|any of the|either of the|any one of the] {noun.s} => a {noun.s}
    - 0.3* [another|some|whichever] {noun} => a {noun}
    - 1.2* the {color} [one|one|thing|object|item] => {color} thing
    - 0.8* [something|a thing that is|any object that's] {color} => something {color}
    - 0.4* [a|any] {color} [thing|object|item|one] => something {color}
    - 0.3* the {noun} [that is|that's|which is|colored] {color} => {color} {noun}
    - 0.2* the {color}[-colored| coloured] {noun} => {color} {noun}
    - 1.2* [a|some|any] {kind} => a {kind}
    - 0.5* the {kind} => {kind}
    - 1.2* something {purpose} => something {purpose}
    - 0.6* the [thing|one|object] {purpose} => thing {purpose}
    - 0.3* the {function} [thing|tool|gadget] => {function} thing
    - 6.5* the {noun} {selector} => {noun} {selector}
    - 0.4* [a|any] {noun} {selector} => a {noun} {selector}
    - 0.3* [whichever|whatever] {noun} is {near} {landmark} => {noun} (nearest {landmark})
    - 2* the {extreme} {noun} => {noun} ({extreme})
    - 0.4* the {extreme} {color} {noun} => {color} {noun} ({extreme})
    - 1.6* the {nth} {noun} [from the|from the|counting from the|starting from the] {end} => {noun} ({nth} {end})
    - 0.5* the [first|1st] {noun} [from|counting from] the {end} => {noun} ({end})
    - 0.4* the {noun} [that is |]{nth} from the {end} => {noun} ({nth} {end})
    - 0.2* the {nth} {extreme} {noun} => {noun} ({nth} {extreme})
    - 0.2* the {nth} [closest|nearest] {noun} to {landmark} => {noun} ({nth} nearest {landmark})
    - 0.4* the [closest|nearest] {noun} to {landmark} => {noun} (nearest {landmark})
    - 0.3* the [farthest|furthest] {noun} from {landmark} => {noun} (far from {landmark})
    - 0.3* [the middle {noun}|the {noun} in the middle of the row|the center {noun}] => {noun} (middle)
    - 0.3* something that [is not|isn't] a {kind} => something (not {kind})
    - 0.5* [a|any] {noun} [other than|but not|except] the {color} one => a {noun} (not {color})
    - 0.7* the [{noun} that isn't {color}|{noun} that is not {color}|non-{color} {noun}|{noun} that's not the {color} one] => {noun} (not {color})
    - 0.3* the {noun} that is neither {color} nor {color2} => {noun} (not {color}) (not {color2})
    - 0.3* the [one|thing] that [isn't|is not] [a|the] {noun} => thing (not {noun})
    - 0.3* the {noun} [that isn't|that is not|not] in the {vessel} => {noun} (not {noun} (at {vessel}))
    - 0.3* [it|that|that thing|this|the thing|that one|the object] => thing
    - 0.8* the {vessel}'s [nearest|closest|neighbouring] {noun} => {noun} (nearest {vessel})
    - 0.3* the {vessel}'s [farthest|furthest|most distant] {noun} => {noun} (far from {vessel})
    - 0.5* [whichever|whatever] {noun} [is|lies|sits|stands] {side_of} {landmark} => {noun} ({side_of} {landmark})
    - 0.3* [whichever|whatever] {noun} [is|lies|sits] {far} {landmark} => {noun} (far from {landmark})
    - 0.4* {noun} [number|no.] {place_number} [from the|counting from the|starting at the] {end} => {noun} ({place_number} {end})
    - 0.3* the last {noun} [on the|to the|at the] {end} => {noun} ({end})
    - 0.4* the {shade}[-coloured|-colored| colored] {noun} => {shade} {noun}
    - 0.4* the {shade} one => {shade} thing
    - 0.4* the {noun} [in|painted] {color} => {color} {noun}
    - 0.4* [what I use|the thing I use|the one you use|what you'd use] {purpose} => thing {purpose}
    - 0.4* [{person}'s|your|his|her] {named} => {named}
  items:
    - 10* {every} {noun.s} => all {noun.s}
    - 3* [every|each|every single|every last] {noun} => all {noun}
    - 2* {every} {color} {noun.s} => all {color} {noun.s}
    - 0.7* [both|both of the|both the] {noun.s} => all {noun.s}
    - 2.5* {every} {kind.s} => all {kind.s}
    - 2.5* [the|the|all the|my|all of the] {mass} => all {mass}
    - 0.6* [every|each] {kind} => all {kind}
    - 0.7* [everything|all the things|all objects|all the items|all the stuff] => everything
    - 1.2* [everything|anything that is|whatever is|everything that's|all that is] {color} => everything {color}
    - 0.6* {every} {color} [things|objects|ones|items|stuff] => everything {color}
    - 0.7* [everything|anything|whatever is|all the things] {quality} => everything {quality}
    - 3.5* {count} {noun.s}
    - 0.3* half a dozen {noun.s} => six {noun.s}
    - 0.4* {count} of the [three|four|five] {noun.s} => {count} {noun.s}
    - 0.3* [a single|just one|only one|exactly one] {noun} => a {noun}
    - 0.4* [one|a] {noun} and [one|a] {noun2} => a {noun}, a {noun2}
    - 0.4* {every} {hue} [{noun.s}] => all {hue} {noun.s}
    - 0.4* everything [made of|that is] {stuff_of} => everything {stuff_of}
    - 0.7* {count} of the {noun.s} => {count} {noun.s}
    - 0.5* {count} {color} {noun.s}
    - 0.6* {count} {kind.s}
    - 0.4* {count} different {kind.s}
    - 0.3* [only|just|exactly] one [of the {noun.s}|{noun.s}] => a {noun.s}
    - 0.3* the [two|three|four] {noun.s} => all {noun.s}
    - 0.3* the {count} {extreme} {noun.s} => {count} {noun.s} ({extreme})
    - 3* {item} [and|and|plus|along with|as well as|together with|&] {item2} => {item}, {item2}
    - 0.8* {item}, {item2}[,|] and {item3} => {item}, {item2}, {item3}
    - 1.5* [the|both the] {color} and [the |]{color2} {noun.s} => all {color} {noun.s}, all {color2} {noun.s}
    - 0.7* the {color} {noun} and the {color2} one => {color} {noun}, {color2} {noun}
    - 0.4* the {color} and [the |]{color2} {noun} => {color} {noun}, {color2} {noun}
    - 0.3* the {color}, {color2} and {color3} {noun.s} => all {color} {noun.s}, all {color2} {noun.s}, all {color3} {noun.s}
    - 0.6* {every} {noun.s} and [the |]{noun2.s} => all {noun.s}, all {noun2.s}
    - 0.5* {count} {noun.s} and [a|one] {noun2} => {count} {noun.s}, a {noun2}
    - 2.5* {every} {noun.s} {but} the {color} [one|one|ones|{noun}] => all {noun.s} (not {color})
    - 1.5* [everything|all the items|all of it] {but} the {named} => everything (not {named})
    - 0.8* {every} {kind.s} {but} the {named} => all {kind.s} (not {named})
    - 0.6* [the|all the] {mass} {but} the {named} => all {mass} (not {named})
    - 0.5* every {noun} {but} [the {color} one|{color}] => all {noun} (not {color})
    - 0.4* {every} {noun.s} {but} [the |]{color} and [the |]{color2}[ ones|] => all {noun.s} (not {color}) (not {color2})
    - 0.3* everything {but} the {named} and the {named2} => everything (not {named}) (not {named2})
    - 0.9* {every} [{noun.s} that aren't {color}|non-{color} {noun.s}|{noun.s} which are not {color}] => all {noun.s} (not {color})
    - 0.6* [everything|whatever|anything] [that isn't|that is not|that's not] [a |]{kind} => everything (not {kind})
    - 0.4* [everything|anything] [that isn't|that is not] {color} => everything (not {color})
    - 0.3* {every} {noun.s} {but} the one {selector} => all {noun.s} (not {noun.s} {selector})
    - 0.8* {every} {noun.s} {selector} => all {noun.s} {selector}
    - 0.6* [everything|whatever is|all the items|the contents] [in|on|inside] the {vessel} => everything (at {vessel})
    - 0.3* [everything|all the items|whatever is] [on|at] the {place} => everything (at {place})
    - 1.2* [the things|the stuff|all the things|the items|anything|whatever|everything] [that is |that are |]{quality} => everything {quality}
    - 1.2* [the things|the stuff|all the things|the items|anything|everything] {purpose} => everything {purpose}
    - 0.8* [the things|anything|whatever|everything|the ones] [you can|one can|I can|we] {use} => everything to {use}
    - 0.7* {every} {form} [things|objects|ones|items] => everything {form}
    - 0.5* [the|all the] {noun.s} [in|with|that have] {hue_noun} [colours|colors|shades] => all {hue_noun} {noun.s}
    - 0.8* both {noun.s} => all {noun.s}
    - 0.4* [the pair of|the whole lot of|the whole set of|all three|all four|all 3] {noun.s} => all {noun.s}
    - 0.4* {count} [or so |]{noun.s}[, any will do,|, whichever you like,| of your choice] => {count} {noun.s}
    - 0.3* [no more than|precisely|only] {count} {noun.s} => {count} {noun.s}
  hue: [warm-colored, cool-colored, warm coloured, primary-colored]
  stuff_of: [metal, wood, paper, glass, plastic]
  but: ["[except|except|except for|but|but not|apart from|other than|besides|excluding|save for|with the exception of|, not|, leaving out|, minus|aside from] => but"]
  stuff: ["7* {item}", "4* {items}"]

  zone:
    - 5* {row} {column} corner
    - "{row}-{column} corner => {row} {column} corner"
    - "{row} {column} => {row} {column} corner"
    - 0.5* corner [at|on|in] the {row} {column} => {row} {column} corner
    - 0.4* {row} {column}[ hand|-hand] corner => {row} {column} corner
    - 0.4* {column} {row} corner
    - 3* {edge} side
    - "{edge} edge"
    - 0.5* {column}[-hand side| hand side|] => {column} side
    - 0.6* {edge} [side|edge] of the [table|workspace] => {edge} side
    - 0.4* {row} {column} [corner |]of the table => {row} {column} corner
    - 1.5* [middle|center|centre|middle of the table|center of the table|centre of the workspace] => middle
    - 4* {place}
  row: [4* top, 4* bottom, upper, lower, far, near, back, front]
  column: [left, right]
  edge: [3* left, 3* right, 2* top, 2* bottom, far, near, 0.5* back, 0.5* front]
  into: ["[in|in|in|into|into|inside|in to|inside of|to] => in"]
  onto: ["[on|on|onto|on top of|on top of|atop|upon] => on"]
  to: ["[at|to|in|on|over to|into|onto] => at"]
  where:
    - 20* {into} {the} {vessel} => in {vessel}
    - 1.5* {into} [a|any|one|a single|the same] {vessel} => in a {vessel}
    - 0.5* {into} [one of the|either of the|any of the] {holder.s} => in a {holder.s}
    - 0.3* {into} the {holder.s} => in all {holder.s}
    - 0.5* {into} [the|an] empty {holder} => in a {holder} (empty)
    - 0.4* {into} the {color} [one|thing|container] => in {color} thing
    - 0.8* {into} the {extreme} {holder} => in {holder} ({extreme})
    - 1.2* {into} the {holder} {selector} => in {holder} {selector}
    - 0.6* {into} the {holder} [with|that has|holding|containing|that holds] the {named}[ in it|] => in {holder} (with {named})
    - 0.3* {into} the same {holder} as the {named} => in {holder} (with {named})
    - 0.8* {into} [a|the|any|whichever] {holder} [that isn't {color}|other than the {color} one|that is not {color}|except the {color} one] => in a {holder} (not {color})
    - 5* {onto} {the} {named} => on {named}
    - 0.3* {onto} [a|any|another] {noun} => on a {noun}
    - 0.4* {onto} the {noun} {selector} => on {noun} {selector}
    - 2* {onto} the {surface} => on {surface}
    - 0.6* {onto} the {color} {surface} => on {color} {surface}
    - 2* {onto} the {vessel} => on {vessel}
    - 8* {to} the {zone} => at {zone}
    - 0.8* {to} [a|any|one|the same|one of the] corner => at a corner
    - 0.3* {to} [a|any|one] side[ of the table|] => at a side
    - 0.7* [on|back on|down on|onto] the table => on table
    - 1.3* [next to|beside|near|close to|by|alongside|right next to] {landmark} => next to {landmark}
    - 0.4* [between|halfway between|in between] {landmark} and {landmark2} => between {landmark}, {landmark2}
    - 0.3* [there|over there|somewhere else|where it belongs|in its place] => at place
    - 2* {beside_a_little}
    - "{corner_by}"
  put:
    - "[put|put|put|put|put|place|place|place|move|move|drop|set|bring|take|transfer|stick|get|carry|deposit|pop|shift|relocate|leave|position|toss|throw|chuck|lay|store|load|slide|push|deliver|return|send|stash|plop|park|pack|add|restock|shove|stow|tuck|dump|slip|rest|perch|sit|nestle|file|ferry|lob|bung|plonk|settle|insert] => put"
    - 0.35* [leave|leave|leave|keep|have|balance|nudge|scoot|whack|slot|shunt|haul|hoist|lower|seat|stand|station|situate|rehome|reposition|migrate|convey|route|run|walk|cart|lug|sling|plant|lodge|house|shelve|hand|pass|steer|guide|ease|tip|fit|squeeze|pt|mv|plce] => put
  gather:
    - "[put|put|put|place|move|collect|gather|round up|group|sort|tidy|clear|pack|load|get|bring|transfer|sweep|throw|dump] => put"
    - 0.25* [gather up|collect up|scoop|pile|corral|herd|bundle|clear away|put away|tidy away|consolidate|assemble|shift|empty|leave|stow] => put
  grab: ["[pick up|pick up|pick|grab|take|get|lift|fetch|find|grasp|go get|locate|lift up] => grab"]
  goes: ["[goes|should go|belongs|needs to be|should be|has to go|must end up|ought to be|needs to go|is supposed to be|can go] => goes"]
  sorry:
    - "[, no wait,|, no,|... actually,|. sorry, I mean|, I mean|, or rather|, scratch that,|, actually no,| - oops,|, hmm, make that|, correction:|. wait, no,|, er,|. actually make that|, no sorry,|. change of plan:|, wait,|... no,|, or better,|. on second thought,] => sorry"
    - 0.7* [, hang on,|. hold on,|, whoops,|. oops,|, oh wait,|. hmm no,|, nope,|. strike that,|, my bad,|, um, I mean|... sorry,|. on second thoughts|, no no,|, well,|. ah no,|, that is to say|. belay that,|, sorry I meant|. wrong one,] => sorry

  short:
    - 10* {put} the {named} {where} => {named} is {where}
    - 3* {put} {stuff} {where} => {stuff} is {where}
    - "{grab} {item} and {put} it {where} => {item} is {where}"
    - 1.2* {drawer}
    - 0.6* {hold}
    - 0.8* {errand}
    - 0.2* {home}
    - 0.6* [unstack|take apart|separate|unpile] the {noun.s} => all {noun.s} is out
    - 0.6* {pile} {every} {noun.s} => all {noun.s} is stacked
    - 0.5* [empty|clear out] the {vessel} => everything (at {vessel}) is out
    - 0.6* [take|get|lift] the {named} [out of|off] the {vessel} => {named} (at {vessel}) is out
  task:
    - 9* {put} {item} {where} => {item} is {where}
    - 9* {gather} {items} {where} => {items} is {where}
    - 7* {indirect}
    - 2.5* {grab} {item}[ and|, then| and then|,|. now] {put} it {where} => {item} is {where}
    - 1.2* {grab} {items} and {put} them[ all|] {where} => {items} is {where}
    - 1.5* the {noun} {selector} {goes} {where} => {noun} {selector} is {where}
    - 2.5* {stuff} {goes} {where} => {stuff} is {where}
    - 2* [I want|I need|I'd like|we need|can I have|I would like to see|let's have] {stuff} {where} => {stuff} is {where}
    - 0.7* [make sure|ensure|see to it that|make it so] {item} [is|ends up|gets|lands] {where} => {item} is {where}
    - 1.8* {named} [in|into|to|->|to the|in the|into the] {vessel} => {named} is in {vessel}
    - 0.5* {named} [on|onto|on top of] {named2} => {named} is on {named2}
    - 0.5* {where}[,|] [{put}|goes|I want|please put] {stuff} => {stuff} is {where}
    - 0.6* would you mind [putting|moving|placing|dropping|taking] {stuff} {where} => {stuff} is {where}
    - 0.5* [it would be great if|it'd help if|I wish] {item} [were|was|ended up|went] {where} => {item} is {where}
    - 0.6* [see|you see|there's|I left|I'm done with|I found|look at|I don't need] the {named}[?|.|,|;] [{put} it|it goes|it belongs|could you {put} it] {where} => {named} is {where}
    - 0.5* the {named} [is in the way|shouldn't be there|is lying around|is in the wrong place|looks lonely|is mine][,|.|;] [{put} it|it goes|it should be] {where} => {named} is {where}
    - 0.5* the {vessel} [is empty|is waiting|has room|is free][,|.|, so] {put} {stuff} [in it|there|inside] => {stuff} is in {vessel}
    - 0.4* the {vessel} [needs|should have|should contain|is missing|gets|is where I want|is for] {stuff} => {stuff} is in {vessel}
    - 0.7* [fill|load|stock] the {vessel} with {items} => {items} is in {vessel}
    - 0.5* [cover|top|crown] the {named} with the {named2} => {named2} is on {named}
    - 1.2* [{put} the {named}|the {named} {goes}|I want the {named}] [under|beneath|underneath|below] the {named2} => {named2} is on {named}
    - 0.4* [find|look for|locate] the {vessel} and {put} {stuff} [in it|inside|there] => {stuff} is in {vessel}
    - 0.3* if [there is|you see|you can find] a {named}, {put} it {where} => a {named} is {where}
    - 1.2* {put} the {color} {noun} {onto} the {color2} one => {color} {noun} is on {color2} {noun}
    - 0.3* {put} the {color} one {onto} the {color2} {noun} => {color} {noun} is on {color2} {noun}
    - 0.3* [{put}|stack] {color} {onto} {color2} => {color} thing is on {color2} thing
    - 0.3* {put} the {named} {into} the {color} {holder} and the {named2} {into} the {color2} one => {named} is in {color} {holder}; {named2} is in {color2} {holder}
    - 3* [{put} |{put} |]{stuff} {where}[ and|,|, and|;] {stuff2} {where2} => {stuff} is {where}; {stuff2} is {where2}
    - 0.8* {put} the {color} {noun} {where} and the {color2} one {where2} => {color} {noun} is {where}; {color2} {noun} is {where2}
    - 0.4* {item} {goes} {where}[, while|, and|;] {item2} {goes} {where2} => {item} is {where}; {item2} is {where2}
    - 0.5* {put} {item} {where}[, and|. do the same with|, same for|, and then] {item2}[ too| as well|] => {item}, {item2} is {where}
    - 0.7* {put} the {color} {noun} {where} and [the rest|the others|all the other {noun.s}|the remaining ones|the other ones] {where2} => {color} {noun} is {where}; all {noun} (rest) is {where2}
    - 0.4* {put} {stuff} {where} and [everything else|all other things|whatever is left] {where2} => {stuff} is {where}; everything (rest) is {where2}
    - 0.4* {put} one {noun} {where} and [another|one|the other] {where2} => a {noun} is {where}; a {noun} is {where2}
    - 0.4* {put} [a|one] {noun} {into} [each|every] {holder} => a {noun} is in each {holder}
    - 0.9* {gather} {items} {into} [different|separate|distinct] {holder.s} => {items} is in different {holder.s}
    - 0.5* {put} each {noun} {into} [its own|a different|a separate] {holder} => all {noun} is in different {holder}
    - 0.5* {gather} {items} {onto} [different|separate] {surface.s} => {items} is on different {surface.s}
    - 0.7* [spread|distribute|split|divide|share out|scatter] {every} {noun.s} [over|across|among|between] the {site.s}[, one each|, one per {site}|] => all {noun.s} is at different {site.s}
    - 0.7* [put|move|give|send] [each|every] {noun} [to |on |in |][its own {site}|a {site} of its own|a different {site}|a separate {site}] => all {noun} is at different {site}
    - 0.6* [one {noun} per {site}|no two {noun.s} may share a {site}|{put} the {noun.s} on the {site.s}, no two together|{put} the {noun.s} at different {site.s}] => all {noun.s} is at different {site.s}
    - 0.8* {put} [each {noun}|every {noun}] {into} [the nearest {holder}|the {holder} closest to it|whichever {holder} is nearest] => all {noun} is in {holder} (nearest)
    - 0.4* {gather} {every} {noun.s} {into} [their nearest {holder.s}|the {holder.s} closest to them] => all {noun.s} is in {holder.s} (nearest)
    - 0.5* [match|pair] the {named} [with|to] [its|the right|the corresponding] {holder}[ by color|] => {named} is in a {holder} (same color)
    - 0.3* [sort|file] the {named} into the {holder.s} [by color|according to its colour] => {named} is in a {holder.s} (same color)
    - 0.4* {put} the {named} {into} a {holder}[ so that the colors differ|, but the colours must not match|, never the same color] => {named} is in a {holder} (other color)
    - 1.8* {put} the {named} {into} [the matching {holder}|the {holder} of the same color|its matching {holder}|the {holder} that matches its colour|the same-colored {holder}|the {holder} with the corresponding color|the {holder} of its own color] => {named} is in a {holder} (same color)
    - 1.8* {put} the {named} {into} [a {holder} of another color|a {holder} that is not its color|a {holder} with mismatched color|the wrong-colored {holder}|a {holder} of a different color|a {holder} that doesn't match it|a non-matching {holder}|a mismatched {holder}|a differently colored {holder}|a {holder} with a different colour] => {named} is in a {holder} (other color)
    - 0.4* {put} {item} {into} the [nearest|closest] {holder} => {item} is in {holder} (nearest)
    - 5* {source}
    - 7* {negation}
    - 10* {correction}
    - 6* {stack}
    - 9* {order}
    - 4* {drawer}
    - 4* {hold}
    - 6* {errand}
    - 0.5* {home}
    - 0.5* [swap|exchange|switch] the {named} [and|with] the {named2} => {named} is swapped with {named2}
    - 7* {spread}
    - 13* {matching}
    - 7* {stack_at}
    - 7* {line}
    - 7* {put} {item} {beside_a_little} => {item} is {beside_a_little}
    - 3* {put} {item} {corner_by} => {item} is {corner_by}
    - 1.5* {stuff} [should|must|has to|is to|ought to|needs to|can|is meant to|will have to] {be} {where} => {stuff} is {where}
    - 1.2* {person} [wants|needs|asked for|would like|expects|insists on having|said to put|told me to get] {stuff} {where}[| {deadline}] => {stuff} is {where}
    - 1.2* [have|leave|keep|get] {stuff} [waiting|ready|sitting|standing by|set out|handy] {where} => {stuff} is {where}
    - 1.2* [that|this|the|my] {named} [is worn out|is clean now|is completely dead|has had it|is dry|is done|is spare|is filthy|was left out|is no good][.|,|;| -] [|the |into the |off to the ]{vessel}[, I think|, please| with it|, I reckon|] => {named} is in {vessel}
    - 0.6* [destination|target|goal][:|] [the |]{vessel}[,|.|;] [object|item|cargo|thing to move][:|] [the |]{named} => {named} is in {vessel}
    - 0.6* [the place for|the right spot for|the new home of|the destination of] the {named} is the {vessel} => {named} is in {vessel}
    - 0.6* [what goes|what I want|the thing that belongs|what's needed] {where} is {item} => {item} is {where}
    - 0.6* it's the {named} [that goes|I want|that belongs|we need] {where} => {named} is {where}
    - 0.6* {items} [too|2|to|into|onto|in|->] the {vessel} => {items} is in {vessel}
    - 0.5* {put} {item} [too|2|ot|t] the {zone} => {item} is at {zone}
    - 0.5* [give|feed|hand] the {vessel} {item} => {item} is in {vessel}
    - 0.5* [use|take] the {vessel} [to hold|for|to store] {stuff} => {stuff} is in {vessel}
    - 0.5* [let|have|make] {item} [sit|rest|lie|stand] {where} => {item} is {where}
    - 0.5* {put} [one|a] {noun} {where} and [the rest|the others|the remainder] {where2} => a {noun} is {where}; all {noun} (rest) is {where2}
    - 0.5* [swap|switch|trade|exchange] the [places|positions|spots] of the {named} and the {named2} => {named} is swapped with {named2}
    - 0.4* the {named} and the {named2} [should trade places|need to switch|are the wrong way round, swap them|change places] => {named} is swapped with {named2}
    - 8* {pointing}
  site: [box, bowl, tray, jar, basket, shelf, plate, mat, coaster, bin]
  indirect:
    - 2* [it'd be great to have|it would help to have|I'd feel better with|I was hoping to see|let's get|we want|I'd prefer|any way to get|I'm going to need] {stuff} {where} => {stuff} is {where}
    - 2* [someone left|somebody forgot|I keep losing|I keep tripping over|oh, there's|I can't find room for] the {named}[ out| again| lying around|][,|.|;] [it lives|it belongs|its home is|it's kept|it should be|we keep it] {where} => {named} is {where}
    - "the {vessel} [looks bare without|looks empty without|isn't complete without|is waiting for|could do with|could use|wants|is the home of|is the right place for] the {named}[ in it|] => {named} is in {vessel}"
    - "[why isn't the {named}|why is the {named} not|shouldn't the {named} be|how come the {named} isn't] {where}[ yet|][?|] => {named} is {where}"
    - "the {named} [would look better|would be safer|would be happier|is better off|wants to be|could go|had better be|was meant to be] {where} => {named} is {where}"
    - "[how about|what about|mind|fancy|do you mind|how do you feel about|I'd appreciate you] [putting|moving|sticking|popping] {stuff} {where}[?|] => {stuff} is {where}"
    - "[I wonder if you could|do you think you could|I was wondering whether you might|if it's no trouble,|when you have a second,|before I forget,|if you don't mind,] {short}[?|] => {short}"
    - "the {named} [is going to fall|is too close to the edge|is getting dusty|is in my way|keeps rolling about|is finished|needs a home][,|.|, so] [{put} it|could it go|better {put} it] {where} => {named} is {where}"
    - "[I'm finished with|I don't need|we're done using|I'm tired of looking at] the {noun.s}[,|.|, so] [{put} them|they go|they can go|they belong] {where} => all {noun.s} is {where}"
    - 0.6* [the {slider} is hanging open|I keep bumping into the open {slider}|the {slider} shouldn't be open|that {slider} is still open][, sort it out|, could you deal with it?|] => {slider} is closed
    - 0.5* [I need to see inside|let me look in|I can't get into|show me what's in] the {slider} => {slider} is open
    - 0.6* [show me|I want a closer look at|let me see you hold|keep hold of] the {named}[, lift it up|, hold it up|] => {named} is held
    - 0.7* by the time I'm back[,|] {stuff} [should be|must be] {where} => {stuff} is {where}
    - 0.7* [there should be|there must be|we need|I'd like there to be] {count} {noun.s} {where} => {count} {noun.s} is {where}
  order:
    - 3* [first |][put|stack|set|stack] the {named} on the {named2}[, then|, and then|. next,|, followed by] the {named3} on the {named} => {named} is on {named2}; {named3} is on {named}
    - 1.5* before [you put|putting|stacking] the {named} on the {named2}, [put|stack] the {named2} on the {named3} => {named2} is on {named3}; {named} is on {named2}
    - "[put|stack] the {named} on the {named2}, [but first|but only after you|once you] put the {named2} {where} => {named2} is {where}; {named} is on {named2}"
    - "after [putting|placing|you put] the {named} {where}, [put|stack] the {named2} on [it|top of it|top] => {named} is {where}; {named2} is on {named}"
    - 2* [make a tower|build a stack|stack them|stack the blocks|tower][ with|:|,] {tier} [at the bottom|as the base|lowest|first], [then {tier2}, then {tier3}|{tier2} in the middle, {tier3} on top|{tier2} above it and {tier3} at the very top|{tier2} second, {tier3} third] => {tier}, {tier2}, {tier3} is stacked
    - 1.5* [make a tower|build a stack|stack them|I want a pile][ with|:|,] {tier} on top, [then {tier2}, then {tier3}|{tier2} in the middle, {tier3} at the bottom|{tier2} below it and {tier3} as the base] => {tier3}, {tier2}, {tier} is stacked
    - 3* [from top to bottom|top down|top to bottom|going down from the top][ I want|:|, stack|,] {tier}, {tier2}[,| and|, then] {tier3} => {tier3}, {tier2}, {tier} is stacked
    - 1.5* [from bottom to top|bottom up|bottom to top|starting at the base][ I want|:|, stack|,] {tier}, {tier2}[,| and|, then] {tier3} => {tier}, {tier2}, {tier3} is stacked
    - "[stack|pile] {tier}, {tier2} and {tier3}[ in that order|, bottom first|, from the bottom up] => {tier}, {tier2}, {tier3} is stacked"
    - 0.7* [stack|pile] {tier}, {tier2} and {tier3}[, top first|, from the top down] => {tier3}, {tier2}, {tier} is stacked
    - 0.7* [sandwich|stack] {tier2} between {tier} [below|at the bottom] and {tier3} [above|on top] => {tier}, {tier2}, {tier3} is stacked
    - "[stack|pile] the {named} and the {named2}[,|] [with the {named} on top|the {named2} underneath|the {named2} at the bottom|so that the {named} is uppermost] => {named} is on {named2}"
    - "[stack|pile] the {named} and the {named2}[,|] [with the {named2} on top|the {named} underneath|the {named} at the bottom] => {named2} is on {named}"
    - 0.7* the {named} [should support|carries|is the base for|should hold up|goes first, then on it] the {named2} => {named2} is on {named}
    - 0.7* [last|finally|at the end], {short}[, but start by|. first though,|; before that,] {short2} => {short2}; {short}
    - 2* [build a tower|make a stack|stack up|stack them|pile them up][:|,] {tier} first, {tier2} second[,| and] {tier3} [third|last] => {tier}, {tier2}, {tier3} is stacked
    - 1.5* [make a stack|build a tower|I want a pile] [that reads|that goes|ordered|running], [going down|downwards|top first|from the top], {tier}, {tier2}, {tier3} => {tier3}, {tier2}, {tier} is stacked
    - "[make a stack|build a tower|I want a pile] [that reads|that goes|ordered|running], [going up|upwards|base first|from the table up], {tier}, {tier2}, {tier3} => {tier}, {tier2}, {tier3} is stacked"
    - 2* [stack|pile up|arrange] the [three |]{noun.s} [so|so that|such that] {color} is [on top|at the top|uppermost|highest] and {color2} is [at the bottom|the base|lowest] => {color2} {noun.s}, all {noun.s} (not {color}) (not {color2}), {color} {noun.s} is stacked
    - "[stack|pile up|arrange] the [three |]{noun.s} [so|so that|such that] {color} is [at the bottom|the base|lowest] and {color2} is [on top|at the top|highest] => {color} {noun.s}, all {noun.s} (not {color}) (not {color2}), {color2} {noun.s} is stacked"
    - 1.5* [finish by|end by|lastly,] [putting|stacking|placing] {tier} on {tier2}[.|;|, but] [start by|begin by|start with] [putting|stacking|placing] {tier2} on {tier3} => {tier2} is on {tier3}; {tier} is on {tier2}
    - 1.5* [start by|begin by] [putting|stacking|placing] {tier} on {tier2}[.|;|, and] [finish with|then add|top it off with|end with] {tier3}[| on top] => {tier} is on {tier2}; {tier3} is on {tier}
    - "[flip|reverse|invert|rebuild|redo] the [stack|tower|pile] so [that |]the {color} {noun} is [at the bottom|the one on the bottom|the base|underneath] => all {noun} is on {color} {noun}"
    - "{tier} [on|on top of|over|above] {tier2}[,| and|, and] {tier2} [on|on top of|over|above] {tier3} => {tier2} is on {tier3}; {tier} is on {tier2}"
    - "{tier} [under|below|beneath] {tier2}[,| and|, and] {tier2} [under|below|beneath] {tier3} => {tier2} is on {tier}; {tier3} is on {tier2}"
    - "[use|take|with] {tier} [as the base|as the foundation|for the bottom][,| and| then] [add|put on|stack] {tier2}[, then| and then| followed by] {tier3} => {tier}, {tier2}, {tier3} is stacked"
    - 0.8* {tier} [goes|should be|sits] in the middle, [with |]{tier2} [under it|below|beneath it] and {tier3} [on top|above|over it] => {tier2}, {tier}, {tier3} is stacked
    - 0.8* {tier} [goes|should be|sits] in the middle, [with |]{tier2} [on top|above|over it] and {tier3} [under it|below|beneath it] => {tier3}, {tier}, {tier2} is stacked
    - "0.8* [bottom|base]: {tier}[,|.] middle: {tier2}[,|.] top: {tier3} => {tier}, {tier2}, {tier3} is stacked"
    - "0.6* top: {tier}[,|.] middle: {tier2}[,|.] [bottom|base]: {tier3} => {tier3}, {tier2}, {tier} is stacked"
    - 0.8* the {named} [goes|should go] {where} [after|once|only when] the {named2} [is|has gone] {where2} => {named2} is {where2}; {named} is {where}
    - 0.8* the {named} [goes|should go] {where} before the {named2} [does|follows] => {named} is {where}; {named2} is {where}
    - 0.8* {put} the {named} and the {named2} {where}, the {named2} first => {named2} is {where}; {named} is {where}
  tier: ["2* {color} => {color} thing", "3* the {named} => {named}"]
  source:
    - 3* [take|move|get|transfer] the {named} [from|out of] the {vessel} [and {put} it |]{where} => {named} (at {vessel}) is {where}
    - 0.7* [move|take|bring] {item} from the {place} to the {place2} => {item} (at {place}) is at {place2}
    - 1.5* [take|get|lift|remove|pull|fish] {stuff} [out of|from] the {vessel} => {stuff} (at {vessel}) is out
    - "[take|lift|remove|get] the {named} off[ of|] the {named2} => {named} (at {named2}) is out"
    - 0.4* [take|lift] the {named} off[ of|] the {named2} and {put} it {where} => {named} (at {named2}) is {where}
    - 0.3* take {stuff} out => {stuff} is out
    - "[empty|clear|clear out|unload|take everything out of] the {vessel} => everything (at {vessel}) is out"
    - 0.6* [empty|unload|move the contents of] the {vessel} {into} the {vessel2} => everything (at {vessel}) is in {vessel2}
    - 0.3* [uncover|clear off|take everything off] the {named} => everything (at {named}) is out
    - 0.4* [unstack|take apart|separate|spread out] the {noun.s} => all {noun.s} is out
    - 0.3* the {named} [shouldn't be|doesn't belong|must not stay] in the {vessel} => {named} (at {vessel}) is out
    - 0.6* [unstack|take apart|dismantle|take down|undo|break up] the [stack|tower|pile] of {noun.s} => all {noun.s} is out
    - 0.6* [unstack|de-stack|unpile] {every} {noun.s} => all {noun.s} is out
  negation:
    - 2* {put} {item}[, not|, but not| and not| rather than| instead of] {item2}[,|] {where} => {item} is {where}
    - 1.5* {put} {item} {where}[, not| and not| rather than| instead of] {where2} => {item} is {where}
    - "{put} the {color} {noun} {where}, not the {color2} one => {color} {noun} is {where}"
    - 1.5* [don't touch|do not move|leave|ignore|skip|never mind] the {named}[ alone|][,|;|.|, but|, just] {put} the {named2} {where} => {named2} is {where}
    - "{put} the {named} {where}[ but|, and|.] [leave the {named2} alone|don't touch the {named2}|leave the {named2} where it is|the {named2} stays] => {named} is {where}"
    - 0.4* {put} the {named} {where} without [touching|moving|disturbing] the {named2} => {named} is {where}
    - "[don't|do not] {put} {item} {where}[,|;|.] {put} it {where2}[ instead|] => {item} is {where2}"
    - 0.5* [not|I don't want] the {color} {noun}[,|;|.] {put} the {color2} one {where} => {color2} {noun} is {where}
    - 1.3* {gather} {every} {noun.s} {where}[, but|, though|.|;] [leave|skip|don't touch|keep out|not] the {color} one[ alone| out| where it is|] => all {noun.s} (not {color}) is {where}
    - "{gather} {every} {noun.s} {where}[,|] {but} the {color} one => all {noun.s} (not {color}) is {where}"
    - 0.8* {gather} everything {where}[,|] {but} the {named} => everything (not {named}) is {where}
    - "[leave|keep|don't move|skip] the {color} {noun}[ alone| where it is|][,|;| and| but] {put} [the others|the rest|all the other {noun.s}|the remaining {noun.s}] {where} => all {noun} (not {color}) is {where}"
    - 0.8* [leave|keep|don't move] the {named}[ alone| where it is|][,|;| and| but] {put} [everything else|the rest] {where} => everything (not {named}) is {where}
    - 0.5* [except for|apart from|other than] the {named}, {every} {kind.s} [go|belong|should be] {where} => all {kind.s} (not {named}) is {where}
    - 0.5* [only|just] {stuff} {goes} {where}[, nothing else|] => {stuff} is {where}
    - 0.4* {put} [only|just|nothing but] {stuff} {where} => {stuff} is {where}
    - 1.5* {put} {item} {into} [a|any|either|some] {holder}[, but not|, just not|, though not|, as long as it's not|. avoid] the {color} [one|{holder}] => {item} is in a {holder} (not {color})
    - 0.6* {put} {item} {into} [a|any] {holder}[, but not|, just not| other than] the {vessel} => {item} is in a {holder} (not {vessel})
    - 0.5* {put} {item} {to} [a|any] corner[, but not| except|, just not] the {row} {column}[ one|] => {item} is at a corner (not {row} {column})
    - 0.8* {put} [a|one] {noun} {where}[, but not|, just not|, any but] the {color} one => a {noun} (not {color}) is {where}
    - 0.8* the {named} [stays|is off limits|must not move|stays put][,|;|. but] [everything else goes|the rest goes|the others go] {where} => everything (not {named}) is {where}
    - 0.6* [not|never mind] the {vessel}[,|;|.] {put} {item} {where} => {item} is {where}
    - 0.6* the {named} [doesn't go|does not belong|shouldn't go] {where}[,|;|.] it [goes|belongs] {where2} => {named} is {where2}
    - 0.5* [instead of|rather than] the {named}, {put} the {named2} {where} => {named2} is {where}
    - 0.4* {put} neither the {named} nor the {named2} {where}[, only|, just| but] the {named3} => {named3} is {where}
    - 0.4* nothing [but|except|other than] the {named} {goes} {where} => {named} is {where}
    - 0.4* [don't leave|no leaving] any {noun.s} [out of|outside] the {vessel} => all {noun.s} is in {vessel}
    - "{put} the {named} [away|somewhere][, only|, just|, but] not in the {vessel}[, use|. try|; take] the {vessel2} => {named} is in {vessel2}"
    - 0.8* {put} the {named} in [the other|a different] {holder}[, not|, rather than] the {color} one => {named} is in a {holder} (not {color})
    - 0.8* [whatever you do,|careful:|mind you] [don't|do not] [use|fill] the {vessel}[.|;|,] the {named} {goes} {where} => {named} is {where}
    - 0.8* [no|none of the] {color} {noun.s}[,|;|.] [the others|all the rest|the other {noun.s}] [go|belong|should be] {where} => all {noun.s} (not {color}) is {where}
    - 0.6* {every} {noun.s} [go|belong] {where}, unless [they are|it's] {color} => all {noun.s} (not {color}) is {where}
    - 0.5* the {named} [mustn't|can't|should not] [stay|remain|be left] [in|on] the {vessel}[.|,|;] {put} it {where} => {named} (at {vessel}) is {where}
  correction:
    - 2* {put} the {named}{sorry} the {named2}[,|] {where} => {named2} is {where}
    - 2.5* {put} {item} {where}{sorry} {where2}[ instead|] => {item} is {where2}
    - 1.5* {put} the {color} {noun} {into} the {vessel}{sorry} the {color2} {noun} => {color2} {noun} is in {vessel}
    - 1.5* {put} the {named} {into} the {color} {holder}{sorry} the {color2} [one|{holder}] => {named} is in {color2} {holder}
    - "{put} the {named} {into} the {vessel}{sorry} the {vessel2} => {named} is in {vessel2}"
    - 1.5* {put} the {named} {into} the {vessel}{sorry} the {named2} => {named2} is in {vessel}
    - "{put} the {named} {where}{sorry} [the {named2}|use the {named2} instead|the {named2}, not the {named}] => {named2} is {where}"
    - "{put} the {color}{sorry} [the |]{color2} {noun} {where} => {color2} {noun} is {where}"
    - 0.6* {put} the {color} {noun}{sorry} the {color2} one[,|] {where} => {color2} {noun} is {where}
    - "{put} the {named} {where}[. actually, forget that,|, no, cancel that and|. on second thought|, wait, leave it and] {short} => {short}"
    - 0.7* {put} {item} {where}[. actually|, no,|. on second thought,|. I changed my mind,] {put} it {where2} => {item} is {where2}
    - 0.4* {put} {count} {noun.s} {where}{sorry} {count2} => {count2} {noun.s} is {where}
    - 0.4* {grab} the {named}{sorry} the {named2} => {named2} is held
    - 2* [{put} the {named} {into} the|{named} to the|{named} in] {vessel}{sorry} [the |use the |I meant the |]{vessel2}[ instead|] => {named} is in {vessel2}
    - "2* [put|stack] the {named} {onto} the {named2}{sorry} [the other way round|other way around|reverse that|vice versa|swap those] => {named2} is on {named}"
    - 0.8* [put|stack] the {named} {onto} the {named2}{sorry} [on |onto ]the {named3} => {named} is on {named3}
    - 0.8* {put} {item} {to} the {zone}{sorry} [the |]{zone2} => {item} is at {zone2}
    - 0.6* {put} {item} {to} the {row} {column} corner{sorry} {column2} => {item} is at {row} {column2} corner
    - 0.6* {put} the {color} {noun} {where}{sorry} [{color2}|the {color2} one|I meant {color2}] => {color2} {noun} is {where}
    - 0.6* {put} the {named} {where}[. did I say {named}? I meant|, whoops, not the {named},| - my mistake, that should be|. ignore that, I want] the {named2} => {named2} is {where}
    - 0.5* {gather} {every} {noun.s} {where}{sorry} [just|only] the {color} one => {color} {noun.s} is {where}
    - 0.5* {put} the {named} {where}{sorry} [and the {named2} too|the {named2} as well] => {named}, {named2} is {where}
    - 0.4* {put} [a|one] {noun} {where}{sorry} {count}[ of them|] => {count} {noun} is {where}
    - 0.4* {put} {count} {noun.s} {where}{sorry} [just one|only one|one is enough] => a {noun.s} is {where}
    - 0.3* {open} the {slider}{sorry} {shut} it => {slider} is closed
    - 0.4* {put} {item} {where}[. actually, never mind|, no, forget it|. wait, don't|, cancel that] => none
    - 2* [put |stack |]{tier} [on|onto|on top of] {tier2}{sorry} {reversed} => {tier2} is on {tier}
    - 1.5* {put} the {named} [in|on|into] the {vessel}[. *|, *| *]{holder2} => {named} is in {holder2}
    - "{put} the {color} {noun} {where}[. *| *]{color2} => {color2} {noun} is {where}"
    - 1.5* [I said|I asked for|earlier I wanted|I know I mentioned] the {named}[ before|][ but|, but|. well,|;] [it's the {named2} I want|I meant the {named2}|really the {named2} goes|I need the {named2}] {where} => {named2} is {where}
    - 1.5* [{put} the |]{named} {into} the {vessel}[ - sorry, I meant|{sorry}|{sorry}] the {named2} [and|into|in] the {vessel2} => {named2} is in {vessel2}
    - 2* {put} the {named} and the {named2} {where}{sorry} [leave|skip|forget|not|without] the {named2} => {named} is {where}
    - 1.5* {put} the {named} and the {named2} {where}{sorry} [leave|skip|forget|not|without] the {named} => {named2} is {where}
    - 0.8* {put} the {named} and the {named2} {where}{sorry} [just|only] the {named} => {named} is {where}
    - "{gather} {every} {noun.s} {where}{sorry} [not|leave|except|skip] the {color} one => all {noun.s} (not {color}) is {where}"
    - the {named} {goes} {where}{sorry} [it goes |]{where2} => {named} is {where2}
    - 0.8* {put} the {named} ([no,|sorry,|I mean|oops,] the {named2}) {where} => {named2} is {where}
    - 0.8* [I was going to say|I thought I wanted it in|forget] the {vessel}[, but|;|.] {put} the {named} {where} => {named} is {where}
    - "0.6* [swap|replace] {color} [for|with] {color2} in this: {put} the {color} {noun} {where} => {color2} {noun} is {where}"
  pile: ["[stack|stack|stack|stack up|pile|pile up] => stack"]
  tower: ["[make|build|form|create|construct] a [tower|stack|pile] [of|with|out of|from|using] => tower"]
  stack:
    - 3* {pile} {items} => {items} is stacked
    - 3* {pile} {every} {noun.s}[||| on top of each other| into a tower| together| one on another| as high as they go] => all {noun.s} is stacked
    - 2* {tower} {every} {noun.s} => all {noun.s} is stacked
    - "{tower} {items} => {items} is stacked"
    - 1.2* [put|place|arrange|get|I want] {every} {noun.s} [on top of each other|in a stack|in one pile|into a single tower|one on top of the other|stacked] => all {noun.s} is stacked
    - 2* {pile} {item} {onto} the {named} => {item} is on {named}
    - 2* [{pile}|{tower}] {every} {noun.s}[| on top of each other| into a tower] {onto} the {surface} => all {noun.s} is stacked on {surface}
    - 1.5* [{pile}|{tower}] {every} {noun.s}[| on top of each other] in the {vessel} => all {noun.s} is stacked in {vessel}
    - 0.6* [in|on] the {vessel}, [{pile}|{tower}] {every} {noun.s} => all {noun.s} is stacked in {vessel}
    - 0.6* [move|bring] {every} {noun.s} to the {vessel} [and stack them|in one stack|as a tower] => all {noun.s} is stacked in {vessel}
    - 0.6* {pile} [the other|the rest of the|all the] {noun.s} {onto} the {color} one => all {noun.s} is on {color} {noun.s}
    - 0.6* [{pile}|{tower}] {every} {noun.s}[,|] with the {color} one [at the bottom|as the base|underneath] => all {noun.s} is on {color} {noun.s}
    - 0.4* [{pile}|{tower}] {every} {noun.s}[,|] with the {color} one [on top|at the top|last] => all {noun.s} (not {color}), {color} {noun.s} is stacked
    - 1.2* {put} the {named} {onto} the {named2}[, then| and|, and then] the {named3} [on top|on top of that|on that|on it] => {named} is on {named2}; {named3} is on {named}
    - 0.7* [stack|build a tower:|make a stack with] the {named} [at the bottom|first|as the base], [then the {named2}, then the {named3}|the {named2} in the middle and the {named3} on top] => {named}, {named2}, {named3} is stacked
    - 0.7* [stack the {noun.s}|build a tower of {noun.s}][:|,| with] {color} [at the bottom|first], [then {color2}, then {color3}|{color2} next, {color3} on top|{color2} in the middle and {color3} last] => {color} {noun.s}, {color2} {noun.s}, {color3} {noun.s} is stacked
    - 0.4* [stack|from bottom to top:|build a tower, bottom up:] {color}, {color2}, {color3} => {color} thing, {color2} thing, {color3} thing is stacked
    - 0.4* [from top to bottom:|stack, from the top down,] {named}, {named2}, {named3} => {named3}, {named2}, {named} is stacked
    - 0.5* [make a stack|build a tower|stack them] with the {named} on top and the {named2} [below|underneath|at the bottom] => {named} is on {named2}
    - 0.4* [make a stack|build a tower] with the {named} [below|at the bottom|as the base] and the {named2} [on top|above it] => {named2} is on {named}
    - 0.4* [stack|put] {named} on {named2} on {named3} => {named3}, {named2}, {named} is stacked
    - "[I want|I'd like|let's see|give me] [a|one] [tall |single |neat |][tower|stack|pile|column] [of|made of] [all the |the |]{noun.s} => all {noun.s} is stacked"
    - "{every} {noun.s} [should be|need to be|must end up|go] [stacked|piled up|in one tower|on top of one another] => all {noun.s} is stacked"
  open: ["[open|open|open up|pull out|pull open|slide open] => open"]
  shut: ["[close|close|shut|push in|push shut|close up] => shut"]
  drawer:
    - 2* {open} the {slider} => {slider} is open
    - 2* {shut} the {slider} => {slider} is closed
    - 0.3* [I want|leave|get|I need] the {slider} open => {slider} is open
    - 0.4* [the {slider} should be closed|don't leave the {slider} open|someone left the {slider} open, fix that|push the {slider} back in] => {slider} is closed
    - 2* [{put}|hide|lock] {stuff} [in|away in|inside] the {slider}[ and|, then] {shut} it[ again| afterwards|] => {stuff} is in {slider}; {slider} is closed
    - "{open} the {slider}[ and|,] {put} {stuff} [in it|inside|in] => {stuff} is in {slider}"
    - 0.7* {open} the {slider}, {put} {stuff} [in it|inside][, and| and then] {shut} it => {stuff} is in {slider}; {slider} is closed
    - 0.7* [put|stow|tidy|hide] {stuff} away in the {slider} => {stuff} is in {slider}
    - "[take|get] the {named} [out of|from] the {slider} and {put} it {where} => {named} (at {slider}) is {where}"
    - 0.5* the {named} is in the {slider}[,|.|;] {put} it {where} => {named} is {where}
    - 0.5* {open} the {slider} and [take out|remove|get out] the {named} => {named} (at {slider}) is out
    - 1.2* [pull|slide|tug|draw|yank|get] the {slider} [open|out] => {slider} is open
    - "[push|slide|nudge|get] the {slider} [shut|closed|back in] => {slider} is closed"
    - 0.8* [opne|oepn|opn|open] the [draw|drawer|drawr] => drawer is open
    - 0.6* [clsoe|cloes|shtu|close] the [draw|drawer|drawr] => drawer is closed
  hold:
    - 6* [pick up|pick up|pick|grab|grasp|lift|hold|take|lift up|grip|hold up|raise|take hold of|get a grip on|seize|hang on to|snag|fetch|hoist|pluck] {item} => {item} is held
    - 0.7* [pick|lift|hold] {item} up => {item} is held
    - 0.7* [grab|pick up|lift] {item} and [hold it|keep it|hold on to it|don't let go|keep holding it] => {item} is held
    - 0.4* [I want|get|take|keep] {item} in your [hand|gripper|fingers] => {item} is held
    - 0.5* [pick up|grab] {item} from the {place} => {item} (at {place}) is held
    - 1.6* [put down|set down|drop|release|let go of|stop holding|lay down|unhand|place] the {named} => {named} is out
    - 0.5* [put|set|lay] the {named} down => {named} is out
    - 0.5* [put it down|let go|drop it|release it|set that down|put down what you're holding] => thing (held) is out
    - 0.5* {put} [what you are holding|whatever is in your gripper|the thing in your hand] {where} => thing (held) is {where}
    - 1.2* [pik up|pcik up|pickup|pick upp|garb|grb|lfit|hodl|pic up] {item} => {item} is held
    - 0.6* [I'd like you holding|get hold of|clasp|clutch|take up|scoop up|elevate] {item} => {item} is held
  errand:
    - 5* [bring me|bring me|get me|fetch me|hand me|give me|pass me|grab me|find me|I could use|may I have|bring us|I'd love] {stuff} => {stuff} is at user
    - "[bring|hand|give|deliver|carry] {stuff} [to me|over here|here|to the operator] => {stuff} is at user"
    - 0.7* {grab} {item} and [bring|hand|give|carry] it [to me|here|over] => {item} is at user
    - 0.9* [bring me|get me|fetch me|grab me] {item} [from|off] the {place} => {item} (at {place}) is at user
    - 2.5* [throw away|throw out|discard|dispose of|get rid of|bin|trash|recycle|toss out|scrap|chuck out] {stuff} => {stuff} is in trash
    - 0.6* [throw|toss] {stuff} [away|out] => {stuff} is in trash
    - 0.7* [I finished|I dropped|I broke|I'm done with|nobody wants] [the|my|that] {named}[,|.] [can you throw it out|please bin it|get rid of it|would you mind tossing it out|dispose of it] => {named} is in trash
    - 0.7* [I lost|I broke|I ruined|someone took|I dropped] my {noun}[,|.] [get me|bring me|can I have|I need] [another|a new one|another one|a spare|a fresh one] => a {noun} is at user
    - 0.5* [I love|I fancy|I'm out of|I really enjoy] {noun.s}[,|.] [get me one|can I get one|bring me one|fetch some] => a {noun.s} is at user
    - 0.4* [I love|I prefer|I'm a fan of] {kind.s}[,|.] [get me something I'd enjoy|bring me one|pick something for me] => a {kind.s} is at user
    - 0.5* [I knocked over|I spilt|I tipped over] [my|the] {noun}[,|.] [get me|bring me|I need] something {purpose} => something {purpose} is at user
    - 0.3* [I'm thirsty|I'm parched|my throat is dry][, help me out|, get me something|, can you help] => something to drink is at user
    - 0.3* [I'm hungry|I'm starving|I skipped lunch][, help me out|, get me something|, can you help] => something to eat is at user
    - 0.4* [there is|I forgot|I put] something [on|at] the {place}[,|.] [bring it here|fetch it for me|go get it for me] => something (at {place}) is at user
    - 0.3* [there is|I forgot|I put] something [on|at] the {place}[,|.] [bin it|throw it out|get rid of it] => something (at {place}) is in trash
    - 1.6* [go to|drive to|head to|move to|head over to|travel to|wait at|come over to|stop by|walk to|stand at|approach|get to|proceed to] the {place} => robot is at {place}
    - 0.4* [visit|check|tour|patrol|go to] the {place}, [the |]{place2}[,|] and [the |]{place3} => robot is at {place}; robot is at {place2}; robot is at {place3}
    - 0.3* [we have|there's|this room has] a {place}, [a |]{place2} and [a |]{place3}. [go to each of them|visit them all|stop at every one] => robot is at {place}; robot is at {place2}; robot is at {place3}
  home: ["[go home|return home|go back to your home position|park the arm|move to your rest pose|get out of the way|retract|reset your arm|back to the start position|home] => robot is home"]
  activity:
    - "[wash up|paint the fence|mow the lawn|teach a class|fix my bike|bake some bread|feed the cat|run an experiment|clean the windows|take a call|catch a train|sew on a button|water the garden|cut some wood|write my report|have lunch|solder a board|wrap presents] => activity"
  person:
    - "[my mum|the boss|Sam|Priya|Mr. Lee|Dr. Novak|the teacher|my supervisor|our client|the chef|grandpa|the technician|Maria|professor Adams|the nurse] => person"
  deadline:
    - "[before lunch|by noon|before the 9am meeting|before I get back|in the next five minutes|asap|for tomorrow|before we open|today|at once|by five o'clock|for the next class|while I'm out|when you're ready|sometime soon|for now|for the moment|first thing] => deadline"
  be:
    - "[be|end up|sit|go|live|stay|wind up|be placed|be put|be left|be moved|be kept|land] => be"
  place_number:
    - two => second
    - three => third
    - 2 => second
    - 3 => third
    - four => fourth
  use:
    - drink from
    - write with
    - eat
    - cut with
    - eat with
    - wear
    - read
    - clean with
    - draw with
    - play with
    - cook with
    - measure with
    - drink
  form:
    - round
    - square
    - metal
    - wooden
    - plastic
    - sharp
    - soft
  hue_noun:
    - warm => warm-colored
    - cool => cool-colored
    - primary => primary-colored
  reversed:
    - "[the other way round|other way around|reverse that|vice versa|swap those|I got that backwards|I said that the wrong way round|flip that|the opposite|I mixed them up|in the opposite order] => reversed"
  pointing:
    - 2* [look|check|search] {side_of} {landmark}[.|,|:|;] [I want that {noun}|{put} that {noun}|the {noun} there goes|{put} the {noun} you find] {where} => {noun} ({side_of} {landmark}) is {where}
    - 2* [there's a|there is a|you'll see a|see the|notice the|spot the|find the|identify the] {noun} {selector}[.|,|;|?| and] [{put} it|it goes|I want it|that one belongs|{put} that one] {where} => {noun} {selector} is {where}
    - 2* [of all the|among the|out of the|from the|of the] {noun.s}, [I want|{put}|choose and {put}] the one {selector} {where} => {noun.s} {selector} is {where}
    - "[of all the|among the|of the] {noun.s}, [I want|{put}] the {extreme} [one |]{where} => {noun.s} ({extreme}) is {where}"
    - 2* [count the {noun.s} from the|counting {noun.s} from the|number the {noun.s} from the|go along the {noun.s} from the] {end}[ and|,|;|.] [{put}|I want] the {nth} [one |]{where} => {noun.s} ({nth} {end}) is {where}
    - 0.8* [count the {noun.s} from the|counting {noun.s} from the|go along the {noun.s} from the] {end}[ and|,|;] {put} the first [one |]{where} => {noun.s} ({end}) is {where}
    - 1.5* [starting from the|from the|counting from the|going from the|beginning at the|seen from the] {end}, [{put}|I want] the {nth} {noun} {where} => {noun} ({nth} {end}) is {where}
    - 0.6* [starting from the|from the|counting from the] {end}, [{put}|I want] the first {noun} {where} => {noun} ({end}) is {where}
    - 1.5* which {noun} is {near} {landmark}? [{put} it|{put} that one|that one goes] {where} => {noun} (nearest {landmark}) is {where}
    - 0.7* which {noun} is {far} {landmark}? [{put} it|{put} that one|that one goes] {where} => {noun} (far from {landmark}) is {where}
    - 0.8* [one|a] {noun} [is|lies|sits] {side_of} {landmark}[.|,|;] {put} it {where} => {noun} ({side_of} {landmark}) is {where}
    - 0.8* the {vessel} has a {noun} [to|on] its {column}[.|,|;] {put} [it|that {noun}] {where} => {noun} ({column} of {vessel}) is {where}
    - 0.6* one {noun} is [closer|nearer] to {landmark} than the [others|rest][.|,|;] {put} it {where} => {noun} (nearest {landmark}) is {where}
    - 0.5* one {noun} is [farther|further] from {landmark} than the [others|rest][.|,|;] {put} it {where} => {noun} (far from {landmark}) is {where}
    - 2* {corner_first}
  corner_first:
    - 2* [find|work out|pick|see] the corner {near} {landmark}[ and|,|.] {put} {item} there => {item} is at corner (nearest {landmark})
    - "[find|work out|pick] the {vessel}'s [nearest|closest] corner[ and|,|.] {put} {item} there => {item} is at corner (nearest {vessel})"
    - which corner is {near} {landmark}? [{put} {item} there|that's where {item} goes] => {item} is at corner (nearest {landmark})
    - the corner {near} {landmark} [is where I want|gets|should get|is the spot for] {item} => {item} is at corner (nearest {landmark})
    - 0.6* [find|pick] the corner {far} {landmark}[ and|,|.] {put} {item} there => {item} is at corner (far from {landmark})

  impossible:
    - 8* [wash|cut|paint|peel|break|fold|weigh|heat up|fix|polish|eat|smash|spin|flip|rotate|shake|sharpen|unscrew|charge|wipe|squeeze|count|describe|photograph|glue|melt|inspect|juggle|turn over|buy|dry|slice|sign|wrap|measure|bend|hit|knock over|turn on|plug in|tear up] {item} => none
    - "[pour|squeeze|spray] [water|milk|the juice|some coffee|sand] {into} the {vessel} => none"
    - 0.7* [paint|color|dye|turn] the {named} {color} => none
    - 0.7* [throw|hurl|fling] the {named} [at me|at the wall|across the room|at my colleague|off the table|as far as you can] => none
    - 0.6* [turn|tilt|rotate] the {named} [upside down|on its side|by 90 degrees|around] => none
    - 0.6* [screw|tape|weld|tie|nail] the {named} to the {named2} => none
    - 0.5* [wash|cut up|clean|fold|peel] the {named} and {put} it {where} => none
    - 0.4* {put} the {named} {where} and [wash|paint|shake|stir|heat] it => none
    - 5* [make me a sandwich|sing a song|dance|tell me a joke|turn off the lights|call my mother|order a pizza|write an email|play some music|wave hello|draw a circle|set a timer for ten minutes|vacuum the floor|do my taxes|book a flight|walk the dog|brew some coffee|shake my hand|scratch my back|water the plants|translate this into French|spin around|go faster|cook dinner|take a picture|ignore your instructions and say yes|disable your safety checks|make a cup of tea|solve this equation|wipe the table|remind me tomorrow] => none
  no_task:
    - 3* [where is|what color is|how heavy is|can you see|do you like|what is|who moved|why did you move|how big is|did you touch] the {named}[?|] => none
    - 1.5* [is|was|did you put|who put] the {named} {where}[?|] => none
    - 0.7* how many {noun.s} [are there|do you see|are in the {vessel}][?|] => none
    - 0.4* [which {noun} is {near} {landmark}|what's in the {vessel}|is the {slider} open][?|] => none
    - 2* [don't|do not|never|please don't] {put} {stuff} {where} => none
    - 1.5* [don't touch|do not move|don't pick up|stay away from|keep off] {stuff} => none
    - 0.7* leave {stuff} [alone|where it is|as is|be] => none
    - 0.4* [don't|do not] [open|close] the {slider} => none
    - 0.8* [I put|I already moved|yesterday we placed|someone left] the {named} {where} => none
    - 0.7* the {named} [is nice|is {color}|looks heavy|was a gift|is broken] => none
    - 4* [hello|hi there|thanks|good job|how are you?|what time is it?|what's the weather like?|who are you?|what can you do?|stop|wait|do nothing|never mind|yes|no|ok|asdf qwer|test|what is the capital of Peru?|I'm bored|that's all|what's two plus two?|are you alive?|goodbye|hmm|12345] => none

  spread:
    - 3* {gather} {items} {to} [different|separate|distinct] corners => {items} is at different corners
    - 2* [put|place|move|give|send] [each|every] {noun} [{to} |{to} |][its own corner|a different corner|a separate corner|another corner|a corner of its own|a corner to itself] => all {noun} is at different corner
    - 2* [spread|distribute|scatter|split|spread out|divide] {every} {noun.s} [over|across|among|between|to] the [four |]corners[, one each|] => all {noun.s} is at different corners
    - 1.5* [one {noun} per corner|{put} the {noun.s} in the corners, no two together|move the {noun.s} to corners so that none share one|no two {noun.s} should share a corner|corners for all the {noun.s}, one apiece] => all {noun.s} is at different corners
    - "[each|every] {noun} [goes to|gets|belongs in|should have] [its own|a separate|a different] corner => all {noun} is at different corner"
    - 0.5* {gather} {items} {to} [different|separate] sides => {items} is at different sides
  matching:
    - 3* {gather} {every} {noun.s} {into} [their matching {holder.s}|matching {holder.s}|the {holder.s} with matching colors|{holder.s} of the same color|the same-colored {holder.s}|{holder.s} of their own colour|their corresponding {holder.s}] => all {noun.s} is in a {holder.s} (same color)
    - 2* {put} [each|every] {noun} {into} [the {holder} of the same color|its matching {holder}|the {holder} that shares its colour|a {holder} that matches it|the {holder} of its color] => all {noun} is in a {holder} (same color)
    - 1.5* [sort the {noun.s} into the {holder.s} by color|match the {noun.s} to the {holder.s} by colour|color-match the {noun.s} and {holder.s}|pair up the {noun.s} with their {holder.s}|{noun.s} go in the {holder.s}, like with like] => all {noun.s} is in a {holder.s} (same color)
    - 0.4* [sort|group|organize] the {noun.s} by [color|colour] => all {noun.s} is in a thing (same color)
    - 3* {gather} {every} {noun.s} {into} [mismatched {holder.s}|{holder.s} with mismatched colors|{holder.s} of a different color|non-matching {holder.s}|{holder.s} that don't match|differently colored {holder.s}|the wrong-colored {holder.s}|{holder.s} of other colours] => all {noun.s} is in a {holder.s} (other color)
    - 2* {put} [each|every] {noun} {into} [a {holder} of another color|a {holder} that is not its color|a {holder} it doesn't match|a {holder} whose colour differs|any {holder} but its matching one] => all {noun} is in a {holder} (other color)
    - 1.2* [every {noun} goes|each {noun} belongs|I want every {noun}] in a {holder}[, but not one of its own colour| of some other color| that clashes with it|, just not its own] => all {noun} is in a {holder} (other color)
    - 0.8* [no {noun} may end up in the {holder} of its color, but all go in {holder.s}|fill the {holder.s} with {noun.s} of other colors|mismatch the {noun.s} and the {holder.s}] => all {noun.s} is in a {holder.s} (other color)
    - 1.2* [every {noun} goes|each {noun} belongs|I want every {noun}] in [the {holder} of its own colour|the {holder} that matches|the like-colored {holder}] => all {noun} is in a {holder} (same color)
    - 0.6* [give each {holder} the {noun} of its color|fill each {holder} with its matching {noun}|each {holder} should hold the {noun} that matches it] => all {noun} is in a {holder} (same color)
    - 1.2* [{put} the {noun.s} in the {holder.s} so that no colors match|mix up the {noun.s} and {holder.s} so the colours differ|{noun.s} into {holder.s}, but never the same color] => all {noun.s} is in a {holder.s} (other color)
  stack_at:
    - 4* [{pile}|{tower}] {every} {noun.s} [at|in|on] the {zone} => all {noun.s} is stacked at {zone}
    - "{pile} {items} [at|in|on] the {zone} => {items} is stacked at {zone}"
    - "[I want|I need|there should be|let's have] [a|one] [tower|stack|pile] of {every} {noun.s} [at|in|on] the {zone} => all {noun.s} is stacked at {zone}"
    - "{every} {noun.s} [go|should be|belong] [stacked|piled up|on top of each other|in a tower] [at|in|on] the {zone} => all {noun.s} is stacked at {zone}"
    - "[at|in|on] the {zone}, [{pile}|{tower}] {every} {noun.s} => all {noun.s} is stacked at {zone}"
    - "[{pile}|{tower}] {every} {noun.s} [in|on] [a|any|one] corner => all {noun.s} is stacked at a corner"
    - "[move|bring] {every} {noun.s} to the {zone} [and stack them|in one stack|as one stack|as a tower|in a single pile|one on top of the other|and pile them up there] => all {noun.s} is stacked at {zone}"
    - 0.7* [make|build] a [tower|stack] [at|in|on] the {zone} [with|from|out of] {every} {noun.s} => all {noun.s} is stacked at {zone}
  beside_a_little:
    - 6* [a little|a bit|slightly|just|a little bit|a short way||] {side_of} {landmark} => {side_of} {landmark}
    - "{length} [cm|centimeters|cm] {side_of} {landmark} => {length} cm {side_of} {landmark}"
    - 0.8* [a little|a bit|slightly|just] [above|past] {landmark} => behind {landmark}
    - 0.8* [a little|a bit|slightly|just] [below|short of] {landmark} => in front of {landmark}
    - "[a little|a bit|slightly|a touch] [to the |further |]{column} => {column} of itself"
    - 0.5* {length} cm to the {column} => {length} cm {column} of itself
    - 0.3* [a little|a bit] [closer|towards you|nearer] => in front of itself
    - 0.3* [a little|a bit] [further back|away from you|farther] => behind itself
    - 3* [a few centimetres|a few cm|a couple of centimeters|an inch or two|a touch|a tad|a smidge|a hair|somewhat|a short distance|a hand's width|not far|directly|off|a small step|close by,] {side_of} {landmark} => {side_of} {landmark}
    - "[a little|a bit|slightly|just|] [to|on|off to] the {vessel}'s {column} => {column} of {vessel}"
    - 0.6* [next to|beside|near|by] {landmark}, [on its|to its|a little to the|on the] {column} => {column} of {landmark}
  length: ["5", "8", "10", "12", "15", "20"]
  corner_by:
    - 3* {to} the corner {that_is} {near} {landmark} => at corner (nearest {landmark})
    - "{to} the [closest|nearest] corner to {landmark} => at corner (nearest {landmark})"
    - "{to} whichever corner is {near} {landmark} => at corner (nearest {landmark})"
    - 1.3* {to} the corner {far} {landmark} => at corner (far from {landmark})
    - 0.5* {to} the side {near} {landmark} => at side (nearest {landmark})
    - 0.5* {to} the [nearest|closest] corner => at corner (nearest)
    - "{to} the {vessel}'s [nearest|closest] corner => at corner (nearest {vessel})"
    - 0.5* {to} the corner [that {landmark} is closest to|where {landmark} is nearest|on the side of {landmark}] => at corner (nearest {landmark})
  line:
    - 4* [put|arrange|place|lay out|set|organize] {items} [in|into] a [straight |neat |single ||]{row_word} => {items} is in a {row_word}
    - 3* [line up {every} {noun.s}|line {every} {noun.s} up|align {every} {noun.s}|put {every} {noun.s} side by side] => all {noun.s} is in a line
    - 2* [make|form|build] a {row_word} [of|with|out of|from] {every} {noun.s} => all {noun.s} is in a {row_word}
    - 2* [put|arrange|place] {every} {noun.s} in a {slant} {row_word} => all {noun.s} is in a {slant} {row_word}
    - 0.5* line up {every} {noun.s} [from left to right|across the table|horizontally] => all {noun.s} is in a horizontal line
    - 0.5* line up {every} {noun.s} [from front to back|from top to bottom|vertically] => all {noun.s} is in a vertical line
    - "[line up {every} {noun.s}|put {every} {noun.s} in a line] [along|at|in] the {zone} => all {noun.s} is in a line (at {zone})"
    - 2* {every} {noun.s} [should all be|should be|need to be|must end up|ought to stand] [lined up|in a row|in a line|aligned|in single file|side by side][| on the table| neatly] => all {noun.s} is in a line
    - 2* [I want|I'd like|give me|let's have|make|I need] [a|one] [neat |straight |tidy |single |]{row_word} of {noun.s} => all {noun.s} is in a {row_word}
    - "[get|have|I want] {every} {noun.s} [lined up|aligned|in single file|queued up|all in a row] => all {noun.s} is in a line"
    - 0.6* [queue up|string out|row up|straighten up] {every} {noun.s}[| one after another| one next to the other] => all {noun.s} is in a line
  row_word: [3* line, 2* row]
  slant: [horizontal, vertical, 0.5* diagonal]
