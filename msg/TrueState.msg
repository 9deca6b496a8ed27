# The simulator's own account, for evaluation alone.
Scene scene
string[] touches        # in pairs: what has come into contact since the last reset
float64 travelled_rad   # summed joint motion since the last reset
