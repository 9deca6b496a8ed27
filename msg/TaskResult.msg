string outcome
string reason
Relation[] goal
Attempt[] steps
