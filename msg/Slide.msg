# The moving part of a drawer. The +x axis of each box is the direction of pulling.
Box body
Box handle
float64 opening_m
float64 travel_m
