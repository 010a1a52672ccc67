"""tqdm, set up for a process that leaves without the interpreter's clean-up."""

import threading

from tqdm import tqdm

# Its default lock is a system semaphore, which Python would report as leaked.
tqdm.set_lock(threading.RLock())

__all__ = ["tqdm"]
