"""Stand-ins for the commands of CUPS, so that no test needs a print server or can reach one."""

import os


def stand_in_for_cups(folder, monkeypatch, papers="*Letter A4", refusal=""):
    """`lp` leaves its arguments in the file "asked", and the job in "spool"."""
    accept = f'echo "$@" > "{folder}/asked"; cat > "{folder}/spool"'
    scripts = {
        "lp": f'echo "{refusal}" >&2; exit 1' if refusal else accept,
        "lpoptions": f'echo "PageSize/Media Size: {papers}"',
    }
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
