# What one scene was made from. It is sent only while something subscribes.
Snapshot frame    # at its full size, with the depth of every pixel
float64[] joints
float64 grip_width_m
uint32 key        # the CRC-32 of the colour image in that scene's snapshot
