Relation[] relations
string[] uses    # what no other chosen way may use too
