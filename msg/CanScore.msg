float64 probability
string reason
bool lasting    # no other step would mend it
