# All that a decision depends on.
string instruction
Relation[] goal
Scene scene
Attempt[] history
Wish[] wishes
Routine[] routines       # the learned skills that would help here
Routine[<=1] following   # the one that is under way
