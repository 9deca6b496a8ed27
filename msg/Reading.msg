# One meaning of an instruction.
Wish[] wishes
float64 probability
bool provisional    # it only opens what hides the things meant
