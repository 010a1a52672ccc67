"""python -m corpora.en_hi FOLDER STAGE SECONDS: run one stage on a prepared folder."""

import argparse
import gc
from pathlib import Path

import torch

from corpora.en_hi.data import Data
from corpora.en_hi.stages import Stages

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("stage", choices=["both_ways", "back", "teacher", "forward", "student"])
    parser.add_argument("seconds", type=float)
    parser.add_argument("--rows", type=int, default=128, help="of 128 pieces a side, in a batch")
    parser.add_argument("--workers", type=int, default=12, help="processes that make batches")
    given = parser.parse_args()
    torch.manual_seed(0)
    torch.backends.cuda.enable_cudnn_sdp(False)  # it plans anew for every shape of a search
    gc.set_threshold(200_000)  # millions of lists are alive at once
    stages = Stages(Data(given.folder), given.seconds, given.rows, given.workers)
    getattr(stages, given.stage)()
