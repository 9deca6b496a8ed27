float64 probability
bool exact    # false: the probability is an upper bound
bool counted    # true: it is a share of sampled phrases
