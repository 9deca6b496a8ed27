# A step that was tried.
Step step
float64 say
float64 can
bool ok
string reason
float64 waited_s
bool moved    # false: the arm refused it
