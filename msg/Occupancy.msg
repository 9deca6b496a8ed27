# What one depth frame shows above the table, the robot left out. Sent while the arm moves.
builtin_interfaces/Time stamp    # the frame's
float64[] joints                 # the arm's, when the frame was taken
float32[] points                 # x, y, z of each occupied voxel
Error error
