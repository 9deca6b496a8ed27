# What the arm is about to do. It is for display: nothing acts on it.
float64[] path    # x, y, z of each point that the tool will pass
Grip[] grips
