"""The command line. It gets its answers from the public library, and only words them.

    main, console    pick the command, and own the streams and the exit status
    options          the flags that commands share
    jobs             flags and files become entries, then jobs, then the positions to answer for
    output           writes each answer as words, JSON or CSV

Every other module is a command, with a docstring for its help, EXAMPLES, `add_arguments` and `run`.
"""
