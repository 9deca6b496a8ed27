# One part of a request. Any of its ways will do.
Way[] ways
