"""The built-in games, one file each, and `adapters` for the games of other libraries."""
