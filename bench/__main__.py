import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from bench import dubbing, speech, summaries, text, training, translit, trust, unattended, words
from bench.inputs import Inputs
from translatish.models import catalogue, store
from translatish.quality import QUALITIES

QUICK = [text.start, text.hindi, text.translate, text.scorers, speech.extract, speech.timing]
QUICK += [speech.lecture, speech.clips, speech.main_job]
SLOW = [speech.slower_peers, speech.accuracy, speech.qualities]
SLOW += [text.translate_many, speech.memory, training.fine_tuning, training.corpus]
SLOW += [trust.challenges, trust.confidence, trust.glossary, trust.spoken]
SLOW += [unattended.storm, unattended.finished, unattended.many_lines]
SLOW += [translit.translit, translit.translit_speed, words.spoken_words, words.words_speed]
SLOW += [summaries.summaries, summaries.summary_speed, dubbing.first_subtitle]
SLOW += [dubbing.dub_timing, dubbing.dub_sound, dubbing.dub_cost]
PARTS = {part.__name__: part for part in [*QUICK, *SLOW, training.joeynmt, translit.translit_peers]}


@click.command()
@click.option("--data", type=click.Path(True, file_okay=False, path_type=Path), required=True)
@click.option("--only", type=click.Choice(list(PARTS)), multiple=True, help="May be repeated.")
@click.option("--all", "everything", is_flag=True, help="Add the parts that take an hour.")
@click.option("--rounds", default=3, show_default=True)
@click.option("--whisper-cpp", type=Path, help="A ggml base.en model, for whisper-cli on the PATH.")
@click.option("--joeynmt", type=Path, help="A Python that has JoeyNMT, for --only joeynmt.")
def main(data, only, everything, rounds, whisper_cpp, joeynmt):
    """Print Markdown tables of speed, quality and memory. Needs ffmpeg, bash and GNU time."""
    parts = PARTS | {"slower_peers": partial(speech.slower_peers, whisper_cpp=whisper_cpp)}
    parts["joeynmt"] = partial(
        training.joeynmt, python=(joeynmt or Path(sys.executable)).absolute()
    )
    names = only or [part.__name__ for part in QUICK + SLOW * everything]
    others = [quality.recogniser for quality in QUALITIES.values()] * ("qualities" in names)
    for model in (*catalogue.DEFAULTS, *others):  # no download is timed
        store.get(model)
    store.compiled(store.translator(catalogue.TRANSLATOR))
    with TemporaryDirectory() as scratch:
        inputs = Inputs(data.absolute(), Path(scratch))
        for name in names:
            parts[name](inputs, rounds)


main()
