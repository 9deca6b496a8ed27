float64 probability
string reason
bool lasting    # no other step would mend it
string blocker    # the thing that is in the way, if any
bool cautious    # the learned value is out of its depth, so it ranks but does not exclude
float64 progress    # the chance that it brings the instruction's goal nearer
