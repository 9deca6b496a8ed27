# For example: predicate "in", args ["red cup", "blue tray"].
string predicate
string[] args
