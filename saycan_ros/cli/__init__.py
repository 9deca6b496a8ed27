"""The `saycan` command, one file per subcommand."""
