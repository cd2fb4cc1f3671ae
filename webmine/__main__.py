"""The `webmine` command."""

import gc
import sys


def main() -> None:
    gc.set_threshold(100_000)  # batches make millions of small objects, and few cycles
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    try:
        from webmine.cli import run  # here, as Ctrl-C may come while it loads

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
