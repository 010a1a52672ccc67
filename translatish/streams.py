"""Batching for filters: take what has already arrived, and never wait for more."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from queue import SimpleQueue


class _Inbox[T]:
    """Reads ahead on a thread, so that its owner can see what is there without blocking on it."""

    def __init__(self, items: Iterable[T], capacity: int) -> None:
        self._items: deque[T] = deque()
        self._changed = threading.Condition()
        self._ended, self._capacity = False, capacity
        self._error: BaseException | None = None
        threading.Thread(target=self._fill, args=(items,), daemon=True).start()

    def _fill(self, items: Iterable[T]) -> None:
        try:
            for item in items:
                with self._changed:
                    self._items.append(item)
                    self._changed.notify_all()
                    while len(self._items) >= self._capacity and not self._ended:
                        self._changed.wait()
                    if self._ended:
                        return
        except BaseException as error:
            self._error = error
        finally:
            self.close()

    def take(self, most: int, shares: int = 1) -> list[T]:
        """Wait for an item, then take one share of those present. Empty at the end."""
        with self._changed:
            self._changed.wait_for(lambda: self._items or self._ended)
            if not self._items and self._error:
                raise self._error
            self._changed.notify_all()
            return [self._items.popleft() for _ in range(min(most, -(-len(self._items) // shares)))]

    def widen(self, capacity: int) -> None:
        with self._changed:
            self._capacity = capacity
            self._changed.notify_all()

    def close(self) -> None:
        with self._changed:
            self._ended = True
            self._changed.notify_all()


def batches[T](items: Iterable[T], most: int) -> Generator[list[T]]:
    """Lists of the items that have arrived. They start small, so that the first answer is quick."""
    inbox, size = _Inbox(items, most), min(most, 16)
    try:
        while batch := inbox.take(size):
            yield batch
            size = min(most, size * 4)
    finally:
        inbox.close()


def map_batches[T, R](
    work: Callable[[list[T]], Iterable[R]], items: Iterable[T], *, most: int, workers: int
) -> Iterator[R]:
    """Run `work` on threads, each taking its share of what has arrived; results come in order."""
    inbox, turn, room = _Inbox(items, workers), threading.Lock(), threading.Semaphore(0)
    slots: SimpleQueue[SimpleQueue[list[R] | BaseException | None]] = SimpleQueue()
    stopped = threading.Event()

    def run() -> None:
        while room.acquire() and not stopped.is_set():
            slot: SimpleQueue[list[R] | BaseException | None] = SimpleQueue()
            try:
                with turn:
                    slots.put(slot)
                    batch = inbox.take(most, workers)
                if not batch:
                    return slot.put(None)
                slot.put(list(work(batch)))
            except BaseException as error:
                return slot.put(error)

    room.release(2 * workers)  # how far the workers may run ahead of the reader
    for _ in range(workers):
        threading.Thread(target=run, daemon=True).start()
    try:
        while (results := slots.get().get()) is not None:
            if isinstance(results, BaseException):
                raise results
            room.release()
            yield from results
            inbox.widen(most * workers)  # only now, or reading ahead would delay the first answer
    finally:
        stopped.set()
        room.release(workers)
        inbox.close()
