# One decision with all that it depended on, or the end of a task. See docs/debugging.md.
uint32 format
string task          # the same for all the records of one task
float64 began_s      # when the task began, and when this was made: seconds since 1970
float64 stamp_s
float64 waited_s     # since the arm came to rest, or the task began
bool real            # the arm is no simulator
bool dry_run         # the arm is disabled, so scenes after the first are imagined
string setup         # JSON: each node's settings, and the versions of models and skills
Hearing[<=1] hearing
Situation situation  # what the decision was given; at a task's end, the last that was known
Situation[<=1] ahead # what was expected, if the step was first decided while the arm moved
Decision[<=1] decision
TaskResult[<=1] result
