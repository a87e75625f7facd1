"""Opening the app in the user's browser."""

import html
import threading
import webbrowser
from pathlib import Path

from evaluator.core.files import write_private


def open_privately(url: str, folder: Path) -> None:
    """Through a file that only the user can read, since the machine's other users can see a command line."""
    page = folder.absolute() / "open.html"
    write_private(page, f'<!DOCTYPE html><meta http-equiv="refresh" content="0; url={html.escape(url)}">')
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
