import os

from hypothesis import settings

import run
from hulldown_core.builds.store import is_compiled

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if os.name == "nt":  # where Qt, off the screen, does not look for the system's fonts
    os.environ.setdefault("QT_QPA_FONTDIR", str(run.ROOT / "printables" / "hulldown_printables" / "fonts"))
os.environ["LANGUAGE"] = "en"
os.environ["PYTHONPATH"] = run.python_path()  # for the processes that tests start
if not is_compiled():  # so that no test starts the compiler, and workers run what the tests do
    os.environ.setdefault("HULLDOWN_BUILD", "source")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
