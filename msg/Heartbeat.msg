# Sent while a task owns the arm. The arm stops when these do.
string owner
