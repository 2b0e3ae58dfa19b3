"""Work away from the window's thread."""

import gc
import threading
import weakref

from PySide6.QtCore import QObject

from hulldown_app.jobs import Job


def test_garbage_is_collected_during_work_but_only_in_the_windows_thread(qtbot):
    collectors = []

    class Knot:
        def __init__(self):
            self.itself = self
            weakref.finalize(self, lambda: collectors.append(threading.current_thread()))

    def work(progress):
        made = 0
        while made < 10 * gc.get_threshold()[0] or not collectors:
            Knot()
            made += 1
            progress.tick()

    owner = QObject()
    job = Job(owner)
    job.start(work, lambda _: None)
    qtbot.waitUntil(lambda: not job.busy and gc.isenabled(), timeout=30_000)
    assert set(collectors) == {threading.main_thread()}
