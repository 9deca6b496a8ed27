# A gripper.
string name    # its joint's
float64 width_m
float64 force_n
bool fixed_jaw
