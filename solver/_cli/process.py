"""The command line as a process of its own."""

import gc


def _keep_what_is_loaded() -> None:
    gc.freeze()
    gc.enable()


def run() -> int:
    # Modules are never garbage, and looking through them, as they load and again at the exit, slows a short run.
    gc.disable()
    from solver._cli.main import main

    status = main(once_loaded=_keep_what_is_loaded)
    gc.freeze()
    return status
