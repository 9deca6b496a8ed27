# A step that was tried.
Step step
float64 say
float64 can
bool ok
string reason
float64 waited_s
bool moved    # false: the arm refused it
string part_of    # the words of the learned skill that made this move, if one did
