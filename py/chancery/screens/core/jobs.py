"""Long work, done in slices between paints."""

from time import monotonic

from chancery.campaign.campaign import Progress

# In seconds. The first slice is part of the tap that starts the job.
_FIRST_SLICE, _SLICE, _LONG_SLICE = 0.004, 0.012, 0.03
_FIRST_BLOCKING_SLICE, _BLOCKING_SLICE = 0.02, 0.1
# Whoever has let a job run for this long is waiting for it, and not about to tap.
_PATIENCE = 0.5


class Job:
    """Work that yields its progress. While one that `blocks` runs, taps wait for it."""

    def __init__(self, label: str, work: Progress, blocks: bool) -> None:
        self.label, self.work, self.blocks = label, work, blocks
        self.done, self._began = 0.0, monotonic()

    def step(self) -> bool:
        """Work for a moment, and say whether any is left. Blocking work has no taps to make way for."""
        deadline = monotonic() + self._slice()
        for done in self.work:
            self.done = done
            if monotonic() > deadline:
                return True
        return False

    def _slice(self) -> float:
        if self.blocks:
            return _BLOCKING_SLICE if self.done else _FIRST_BLOCKING_SLICE
        if not self.done:
            return _FIRST_SLICE
        return _LONG_SLICE if monotonic() - self._began > _PATIENCE else _SLICE


class Jobs:
    """The unfinished jobs, which take turns."""

    def __init__(self) -> None:
        self._queue: list[Job] = []

    def __len__(self) -> int:
        return len(self._queue)

    @property
    def blocking(self) -> Job | None:
        return next((job for job in self._queue if job.blocks), None)

    def find(self, label: str) -> Job | None:
        return next((job for job in self._queue if job.label == label), None)

    def start(self, label: str, work: Progress, blocks: bool = True) -> None:
        """Short work ends before the next paint. A job replaces an unfinished one of the same label."""
        self._queue = [Job(label, work, blocks), *(job for job in self._queue if job.label != label)]
        self.step()

    def step(self) -> None:
        if self._queue and (job := self._queue.pop(0)).step():
            self._queue.append(job)

    def drop_background(self) -> None:
        self._queue = [job for job in self._queue if job.blocks]
