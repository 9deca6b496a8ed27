string permit    # new at each enable, and empty while the arm is disabled
string fault     # why the arm was stopped; it stays until the next enable
bool busy        # a step is in progress
