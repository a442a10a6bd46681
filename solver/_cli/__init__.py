"""The command line. It gets its answers and records from the library, and only words them.

    main, console    pick the command, and own the streams and the exit status
    options          the flags that commands share
    jobs             flags and files become entries, then jobs, then the positions to answer for
    output           writes each answer as words, JSON or CSV

Every other module is a command, with a docstring for its help, EXAMPLES and `add_arguments`. Its `request_of` checks
the arguments and makes one frozen Request of them, and `run` sees only that.
"""
