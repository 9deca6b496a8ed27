# What the robot believes about its table at one moment.
Thing[] things
Zone[] zones
Box[] obstacles
float64 table_height_m
float64[] joints
float64 grip_width_m
string held
bool parked
string[] route    # for a robot that drives: the zones that it has been to
Hand[<=1] hand
Snapshot[<=1] snapshot
