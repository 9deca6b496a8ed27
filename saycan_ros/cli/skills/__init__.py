"""Look after the library of learned skills."""

from saycan_ros.cli.skills import approve, listing, remove, show, verify

COMMANDS = (listing, show, verify, approve, remove)
