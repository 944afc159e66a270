"""The `sowflip` command. It is the same code as the native program, run inside this process."""

import glob
import os
import signal
import sys

# A match runs this file as a script, where a relative import would fail.
from sowflip import _native


def main() -> None:
    _undo_pythons_setup()
    # With `-m sowflip`, files in the match's folder could take the place of the modules that are imported.
    script = os.path.abspath(__file__)
    sys.exit(_native.run(_arguments(), sys.executable, script, _native.__file__))


def _arguments() -> list[str]:
    if sys.platform != "win32":
        return sys.argv[1:]
    # Windows' shells leave wildcards to the program.
    return [word for argument in sys.argv[1:] for word in sorted(glob.glob(argument)) or [argument]]


def _undo_pythons_setup() -> None:
    """Leave the process as a Rust program finds it. Both languages ignore SIGPIPE."""
    # Python's handler only sets a flag, which nothing would look at.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        # If a standard stream is closed, the next file to be opened would take its number, and get its output.
        while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
            os.set_inheritable(descriptor, True)
        os.close(descriptor)


if __name__ == "__main__":
    main()
