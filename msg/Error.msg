# An empty code means that all went well.
string code    # bad_input, refused, needs_help, step_failed, fault or cancelled
string message
