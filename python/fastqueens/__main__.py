"""The `queens` command."""

import signal
import sys
from pathlib import Path

from ._native import run_command


def main() -> int:
    # Python's handler would keep Ctrl-C from the command until it had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    script = Path(sys.argv[0]).absolute()
    launcher = [sys.executable, "-m", "fastqueens"] if __name__ == "__main__" else [str(script)]
    return run_command(["queens", *sys.argv[1:]], launcher)


if __name__ == "__main__":
    sys.exit(main())
