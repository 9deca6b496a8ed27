float64 probability
bool exact    # false: the probability is an upper bound
