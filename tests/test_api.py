import random
from itertools import count, islice

import pytest
from recordings import short_video
from support import is_hindi

from translatish.errors import InputError
from translatish.files import split_lines
from translatish.lines import Timed
from translatish.speech import Recogniser
from translatish.streams import batches, map_batches
from translatish.translate import Translator


def test_a_stage_raises_at_a_bad_input_unless_given_on_error():
    recogniser, errors = Recogniser(), []
    with pytest.raises(InputError, match="gone"):
        list(recogniser.transcribe(["gone.mp4"]))
    (line,) = recogniser.transcribe(["gone.mp4", short_video("a.mp4")], on_error=errors.append)
    assert ([error.source for error in errors], line.source) == (["gone.mp4"], "a.mp4")


def test_translation_streams_from_an_endless_source():
    endless = (f"I have {n} books." for n in count(2))
    for n, answer in enumerate(islice(Translator().translate(endless), 3), 2):
        assert is_hindi(answer)
        assert str(n) in answer


def test_timed_lines_survive_a_round_trip():
    choose = random.Random(4)
    for _ in range(300):
        source = "".join(choose.choices('a "\\\t\nक\udcff\u2028', k=choose.randrange(6)))
        start, end = (choose.randrange(10**9) / 1000 for _ in range(2))
        line = Timed(source, start, end, "पाठ", ("text",) * choose.randrange(3))
        assert len(str(line).encode().splitlines()) == 1
        assert Timed.parse(str(line)) == line


def test_lines_do_not_depend_on_how_text_is_chunked():
    text = "one\r\n\ntwo\fthree\u2028four\rfive\nlast"
    for cut in range(len(text)):
        lines = list(split_lines([text[:cut], text[cut:]], "text"))
        assert lines == ["one", "", "two\fthree\u2028four\rfive", "last"]


def test_batches_keep_order_and_pass_errors_on():
    def failing():
        yield from range(1000)
        raise OSError

    assert list(map_batches(list, range(5000), most=7, workers=3)) == list(range(5000))
    seen = []
    with pytest.raises(OSError):
        for batch in batches(failing(), 64):
            seen += batch
    assert seen == list(range(1000))
