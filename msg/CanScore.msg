float64 probability
string reason
bool lasting    # no other step would mend it
string blocker    # the thing that is in the way, if any
