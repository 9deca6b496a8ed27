# A learned skill with its arguments.
Step step
Step[] moves         # those still to come, if each has its declared effects
float64 reliability  # how often it has worked in practice
string digest        # of its code, and of all that it calls
