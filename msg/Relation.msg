# For example: predicate "in", args ["red cup", "blue tray"].
string predicate
string[] args
float64[2] offset    # for "by": metres from the centre of the second argument
