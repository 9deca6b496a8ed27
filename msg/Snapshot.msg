# The frame that a scene was seen in, made small.
uint8[] color_jpeg    # at most 480 rows
uint8[] depth_png     # millimetres, at every fourth pixel; 0 where unknown
float64[4] lens       # fx, fy, cx, cy of the colour image
float64[16] pose      # the camera's optical frame in the profile's frame, row by row
