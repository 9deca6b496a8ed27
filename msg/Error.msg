# An empty code means that all went well.
string code    # bad_input, refused, step_failed, fault or cancelled
string message
