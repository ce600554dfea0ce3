"""From a quoted sentence or a figure back to its place: in the text, and on the printed page."""
