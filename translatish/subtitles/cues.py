"""Timed sentences to cues that can be read, after Netflix's style guide for Hindi."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, pairwise

from translatish.errors import InputError
from translatish.lines import Timed, format_time
from translatish.subtitles.breaks import FORBIDDEN, WIDTH, Breaks
from translatish.subtitles.formats import Cue, Subtitles
from translatish.subtitles.markup import escape

# In milliseconds.
SHORTEST, LONGEST = 834, 7000
GAP = 84  # two frames at 24 a second
READING_SPEED = 22  # characters a second
_CUE_COST = 3.0  # of one more cue, on the scale of the break costs

type _Screen = tuple[list[str], int]  # its lines, and the characters to read


def lay_out(lines: Iterable[Timed], kind: str = "srt", *, bilingual: bool = False) -> Subtitles:
    """`bilingual` puts each line's original, the last of `earlier`, under its text."""
    return Subtitles(kind, _cues(lines, kind, bilingual))


def checked(line: Timed, bilingual: bool) -> Timed:
    """The same line, if it can be laid out."""
    if line.text.strip() and bilingual and not line.earlier:
        raise InputError(line.source, "bilingual subtitles need `ts-translate --keep`")
    if line.text.strip() and line.end < line.start:
        raise InputError(line.source, f"times go backwards at {format_time(line.start)}")
    return line


def _cues(lines: Iterable[Timed], kind: str, bilingual: bool) -> Iterator[Cue]:
    for line, next_start in _with_room(lines, bilingual):
        start, spoken = _ms(line.start), max(1, _ms(line.end) - _ms(line.start))
        room = next_start - start - GAP
        spoken = min(spoken, room)
        screens = _paired(line, spoken) if bilingual else _screens(line.text, spoken, room)
        sizes = [size for _, size in screens]
        needs = [max(SHORTEST, -(-1000 * size // READING_SPEED)) + GAP for size in sizes]
        # Each cue gets its share of the speech, or longer if it needs that and there is room.
        slots = [(spoken + GAP) * size / sum(sizes) for size in sizes]
        if any(slot < need for slot, need in zip(slots, needs, strict=True)):
            slots = _shared(min(max(spoken + GAP, sum(needs)), room + GAP), needs)
        edges = [start + int(edge + 1e-6) for edge in accumulate(slots, initial=0)]
        for (shown, _), (begin, after) in zip(screens, pairwise(edges), strict=True):
            end = begin + min(LONGEST, max(after - begin - GAP, (after - begin) // 2))
            yield Cue(begin / 1000, end / 1000, "\n".join(escape(text, kind) for text in shown))


def _shared(total: int, needs: list[int]) -> list[float]:
    """Divide time by need; when it is short, the minimum for every cue comes first."""
    least = SHORTEST + GAP
    if not least * len(needs) <= total < sum(needs):
        return [total * need / sum(needs) for need in needs]
    spare = (total - least * len(needs)) / (sum(needs) - least * len(needs))
    return [least + (need - least) * spare for need in needs]


def _with_room(lines: Iterable[Timed], bilingual: bool) -> Iterator[tuple[Timed, int]]:
    """Each sentence and when the next starts. One too brief to be seen joins the next."""
    held = None
    for line in lines:
        if not line.text.strip():
            continue
        checked(line, bilingual)
        if held and line.start < held.start:
            raise InputError(line.source, f"times go backwards at {format_time(line.start)}")
        if held and _ms(line.start) - _ms(held.start) < SHORTEST + GAP:
            earlier = (f"{held.earlier[-1]} {line.earlier[-1]}",) if bilingual else ()
            text = f"{held.text} {line.text}"
            line = Timed(held.source, held.start, max(held.end, line.end), text, earlier)
        elif held:
            yield held, _ms(line.start)
        held = line
    if held:
        yield held, 10**15


def _screens(text: str, spoken: int, room: int) -> list[_Screen]:
    breaks = Breaks(text.split())
    size = len(breaks.words)
    total = breaks.width(0, size)

    def cost(a: int, b: int) -> float:
        overtime = max(0.0, spoken * breaks.width(a, b) / total / LONGEST - 1)
        return breaks.two_lines(a, b)[0] / 2 + (20 + 20 * overtime if overtime else 0)

    # Try one more cue for as long as that helps, or a rule is still broken.
    count = min(size, max(1, total // (2 * WIDTH), min(spoken // LONGEST, total // 12)))
    best, spans = breaks.deal([1] * count, cost)
    while best > _CUE_COST and count < size:
        count = min(size, count + 1 + count // 8)
        paid, more = breaks.deal([1] * count, cost)
        crowded = count * (SHORTEST + GAP) > room + GAP
        if paid + (FORBIDDEN / 4 if crowded else _CUE_COST) < best:
            best, spans = paid, more
        elif best < FORBIDDEN / 2 or count > total // 20:
            break
    return [
        ([breaks.text(*row) for row in breaks.two_lines(*span)[1]], breaks.width(*span))
        for span in spans
    ]


def _paired(line: Timed, spoken: int) -> list[_Screen]:
    """One line of each language to a cue."""
    sides = [Breaks(words) for text in (line.text, line.earlier[-1]) if (words := text.split())]
    most = max(len(side.words) for side in sides)
    count = min(most, max(-(-spoken // LONGEST), *(len(side.wrap()) for side in sides)))
    screens = []
    for side in sides:
        spans = side.deal([1] * min(count, len(side.words)), side.one_line)[1]
        screens.append([side.text(*spans[i * len(spans) // count]) for i in range(count)])
    return [(list(shown), len(shown[0])) for shown in zip(*screens, strict=True)]


def _ms(seconds: float) -> int:
    return round(seconds * 1000)
