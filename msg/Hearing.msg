# How the instruction was read.
Scene scene
Question[<=1] question
string answer    # the choice that was taken; empty for none
