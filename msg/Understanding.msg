Reading[] readings    # the likeliest first
bool sure             # there is one, and no need to ask
