# All that a decision depends on.
string instruction
Relation[] goal
Scene scene
Attempt[] history
Wish[] wishes
