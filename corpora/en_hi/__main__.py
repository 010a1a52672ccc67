"""python -m corpora.en_hi FOLDER STAGE MINUTES: run one stage on a prepared folder."""

import argparse
import gc
from pathlib import Path

import torch

from corpora.en_hi.data import Data
from corpora.en_hi.stages import Stages
from translatish.core.devices import Team

STAGES = "sift", "direct", "both_ways", "back", "teacher", "forward", "student"

if __name__ == "__main__":
    gpu = torch.cuda.is_available()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("stage", choices=STAGES)
    parser.add_argument("minutes", type=float)
    parser.add_argument("--rows", type=int, default=128 if gpu else 32, help="of 128 pieces a side")
    parser.add_argument("--workers", type=int, default=12 * gpu, help="processes making batches")
    parser.add_argument("--threads", type=int)
    given = parser.parse_args()
    torch.manual_seed(0)
    gc.set_threshold(200_000)  # millions of lists are alive at once
    team = Team.alone(threads=given.threads)
    stages = Stages(Data(given.folder), team, given.minutes, given.rows, given.workers)
    getattr(stages, given.stage)()
