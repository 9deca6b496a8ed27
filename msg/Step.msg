# A skill with its arguments: names of things and zones, in the order of its declaration.
string skill
string[] args
string text
float64[2] offset    # metres from a target's centre
