"""`pragsum setup`."""

from argparse import Namespace

from pragsum.runtime.programs import POSTGRES, TESSERACT


def execute(_: Namespace) -> int:
    for program in (POSTGRES, TESSERACT):
        print(f"{program.title} is ready in {program.ensure()}")
    return 0
