# A named place on the table.
string name
float64[2] center
float64 radius_m
