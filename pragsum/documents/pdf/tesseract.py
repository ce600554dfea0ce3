"""Finding and running Tesseract."""

import os
import re
import shutil
import subprocess
from dataclasses import dataclass

from pragsum.documents.pdf.rendering import Image
from pragsum.errors import UnreadableError
from pragsum.runtime.programs import TESSERACT

_SECONDS_A_PAGE = 300
_TURN = re.compile(rb"Rotate: (\d+)")


@dataclass(frozen=True)
class Tesseract:
    command: tuple[str, ...]

    def models(self) -> set[str]:
        listed = subprocess.run([*self.command, "--list-langs"], capture_output=True, check=False)
        return set(listed.stdout.decode(errors="replace").splitlines()[1:])

    def read(self, image: Image, dpi: int, model: str, *, is_one_column: bool = False) -> bytes:
        """The image's words, as hOCR."""
        layout = ("--psm", "6") if is_one_column else ()
        result = self._run(image, dpi, "-l", model, *layout, "-c", "tessedit_create_hocr=1")
        if result.returncode:
            cause = (result.stderr.decode(errors="replace").strip() or "no message").splitlines()
            raise UnreadableError(
                f"Tesseract failed on a scanned page ({cause[-1]}); check that it runs, "
                "or use a copy of the report that has text"
            )
        return result.stdout

    def quarter_turns(self, image: Image, dpi: int) -> int:
        """How often to turn the image clockwise to set it upright; 0 where Tesseract can't tell."""
        found = _TURN.search(self._run(image, dpi, "--psm", "0").stdout)
        return int(found[1]) // 90 if found else 0

    def _run(self, image: Image, dpi: int, *options: str) -> subprocess.CompletedProcess[bytes]:
        height, width = image.shape
        try:
            return subprocess.run(
                [*self.command, "stdin", "stdout", "--dpi", str(dpi), *options],
                input=b"P5 %d %d 255\n%b" % (width, height, image.tobytes()),
                capture_output=True,
                # One process a core is much faster than Tesseract's own threads.
                env=os.environ | {"OMP_THREAD_LIMIT": "1"},
                timeout=_SECONDS_A_PAGE,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            raise UnreadableError(
                f"OCR of one page took over {_SECONDS_A_PAGE} seconds; use a cleaner scan"
            ) from error


def on_path() -> Tesseract | None:
    program = shutil.which("tesseract")
    return Tesseract((program,)) if program else None


def with_model(model: str) -> Tesseract:
    """The one on the PATH if it has the model, or else our own, which is fetched if need be."""
    installed = on_path()
    if installed and installed.models() >= set(model.split("+")):
        return installed
    prefix = TESSERACT.ensure()
    return Tesseract((f"{prefix}/bin/tesseract", "--tessdata-dir", f"{prefix}/share/tessdata"))
