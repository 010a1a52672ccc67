"""A plain CTranslate2 script over stdin's last fields: MODEL VOCABULARY THREADS."""

import sys

import ctranslate2
import sentencepiece

folder, vocabulary, threads = sys.argv[1:]
pieces = sentencepiece.SentencePieceProcessor(vocabulary)
model = ctranslate2.Translator(folder, compute_type="int8", intra_threads=int(threads))
sources = pieces.encode([line.rstrip("\n").split("\t")[-1] for line in sys.stdin], out_type=str)
for result in model.translate_batch(sources, beam_size=4, max_batch_size=32):  # it sorts them
    print(pieces.decode(result.hypotheses[0]))
