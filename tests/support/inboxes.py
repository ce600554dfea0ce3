"""Small homes that start empty, for tests of what happens to files."""

import io
import textwrap

from assets.graph import planner_for
from resources.home.layout import Home
from resources.home.setup import prepare_home

SETTINGS = """\
training.enabled = false
watch.quiet_seconds = 0
"""


def letter(word):
    """A short report that no other is like."""
    return (
        "Chair's statement\n\n"
        f"Revenue rose by a tenth, as demand for {word} grew in every one of our markets. "
        f"We opened a second works for {word} in the spring, on time and within its budget. "
        "The Board proposes a higher dividend, and looks to the coming year with confidence.\n"
    )


def letter_as_pdf(word, scanned_page=None):
    """Six pages. A scanned one is a picture of a warning."""
    from PIL import Image, ImageDraw, ImageFont
    from reportlab.lib.utils import ImageReader
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(saved := io.BytesIO(), (600, 800))
    for page, kind in enumerate(("red", "green", "small", "heavy", "plain", "round"), start=1):
        if page == scanned_page:
            scan = Image.new("L", (1200, 1600), "white")
            lines = ["A material uncertainty may cast doubt on the going concern."] * 12
            font = ImageFont.load_default(32)
            ImageDraw.Draw(scan).text((100, 200), "\n".join(lines), font=font, spacing=24)
            canvas.drawImage(ImageReader(scan), 0, 0, 600, 800)
        else:
            for number, line in enumerate(textwrap.wrap(letter(f"{kind} {word}"), 70)):
                canvas.drawString(60, 600 - 20 * page - 14 * number, line)
        canvas.showPage()
    canvas.save()
    return saved.getvalue()


def empty_home(folder, settings=""):
    home = Home(folder / "home")
    home.root.mkdir()
    (home.root / "pragsum.toml").write_text(SETTINGS + settings)
    prepare_home(home)
    return home


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def read_folders(home):
    """Runs the two assets that read, and no others."""
    from orchestration.launch import launch
    from resources.planning.pipeline import open_pipeline

    with open_pipeline(home) as pipeline:
        assert not launch(pipeline, {"reports", "reference_summaries"}).faults
        assert not {"reports", "reference_summaries"} & set(planner_for(pipeline).plan().assets)
