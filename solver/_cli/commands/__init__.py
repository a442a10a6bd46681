"""A module for each command, with a docstring for its help, EXAMPLES, add_arguments and run."""
