# An upright box. Metres and radians, in the robot profile's frame.
float64[3] center
float64[3] size
float64 yaw
