# Where the fingers will close.
float64[3] position
float64 yaw    # of the tool's x axis; the fingers close across it
float64 width_m
