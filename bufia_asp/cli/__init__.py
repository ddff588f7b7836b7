"""The bufia command: each subcommand is a thin call of a public function."""
