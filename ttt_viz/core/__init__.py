"""What everything else stands on: the game protocol, boards, evaluation, limits, text, files and progress."""
