# One iteration of practice.
string task
string outcome     # learned, improved, known, failed or none
string reason
string skill
string kind        # its goal, without names and counts
uint32 attempts
float64 seconds
