# The simulator's own account, for evaluation alone.
string[] names
float64[] centers       # x, y, z for each name
string[] bumps          # contacts that no skill intends, since the last reset
float64 travelled_rad   # summed joint motion since the last reset
