"""The command line. It gets its answers and records from the library, and only words them.

    main, console    pick the command, and own the streams and the exit status
    flags, request   the flags that commands share, and the checked Request that they become
    jobs             flags and files become entries, then jobs, then the positions to answer for
    output           writes each answer as words, JSON or CSV

Every other module is a command or a part of one. A command has a docstring for its help, EXAMPLES, `add_arguments`
and `run`.
"""
