"""Finds every message template in the source. Run it to list those that Spanish still lacks."""

import ast
import json
import re
from pathlib import Path
from string import Formatter

from typer.main import get_command

from hulldown_app.cli.commands import app
from hulldown_app.cli.usage import help_templates
from hulldown_core.text import translations

ROOT = Path(__file__).parent.parent


def calls():
    for folder in ("core", "printables", "app"):
        for file in sorted((ROOT / folder).rglob("*.py")):
            for node in ast.walk(ast.parse(file.read_text("utf-8"))):
                named = isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("msg", "tr")
                # The one call with no literal is that of `tr` itself.
                if named and file.name != "language.py":
                    yield folder, file, node


def templates():
    """Each template, with the first package that uses it."""
    found = {}
    for folder, _, node in calls():
        template = node.args[0].value
        # One that is only placeholders and punctuation is the same in every language.
        if any(re.search(r"[^\W\d]", text) or "|" in (spec or "") for text, _, spec, _ in Formatter().parse(template)):
            found.setdefault(template, folder)
    for template in help_templates(get_command(app)):
        found.setdefault(template, "app")
    return found


if __name__ == "__main__":
    missing = [template for template in templates() if template not in translations("es")]
    print(json.dumps(dict.fromkeys(missing, ""), indent=2, ensure_ascii=False))
