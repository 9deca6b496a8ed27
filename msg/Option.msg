Step step
SayScore say
CanScore can
string excluded    # why it could not be chosen, if so
