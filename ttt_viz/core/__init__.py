"""What every other package builds on: the game protocol, boards, evaluation, limits, text, files and progress."""
