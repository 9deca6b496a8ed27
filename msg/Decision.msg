Situation situation
Option[] options
Option[<=1] chosen
string reason    # why nothing was chosen, if so
