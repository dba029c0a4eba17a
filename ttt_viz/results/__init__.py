"""What the public functions return: traces, comparisons and pictures, which show and save themselves."""
