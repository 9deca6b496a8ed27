bool enabled
string fault    # why the arm was stopped; it stays until the next enable
string owner    # the task that owns the arm, if any
