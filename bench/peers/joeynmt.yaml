# The built-in lstm recipe, over words. Like ours, it has no input feeding. Ours also adds each
# source word's embedding to what is attended to.
name: peer
joeynmt_version: "2.3.0"
model_dir: joeynmt
use_cuda: false
data:
  train: train
  dev: dev
  test: test
  dataset_type: plain
  src: {lang: en, level: word, voc_min_freq: 2}
  trg: {lang: ur, level: word, voc_min_freq: 2}
testing: {beam_size: 4, beam_alpha: 1.0, batch_size: 64, batch_type: sentence, eval_metrics: [bleu]}
training:
  optimizer: adam
  adam_betas: [0.9, 0.98]
  learning_rate: 0.002
  label_smoothing: 0.1
  clip_grad_norm: 1.0
  normalization: tokens
  batch_size: 64
  batch_type: sentence
  epochs: EPOCHS
  validation_freq: 214  # two epochs
  logging_freq: 107
  scheduling: exponential
  decrease_factor: 1.0
  early_stopping_metric: ppl
  print_valid_sents: []
  shuffle: true
model:
  encoder:
    type: recurrent
    rnn_type: lstm
    embeddings: {embedding_dim: 256}
    hidden_size: 256
    bidirectional: true
    num_layers: 1
    dropout: 0.3
  decoder:
    type: recurrent
    rnn_type: lstm
    embeddings: {embedding_dim: 256}
    hidden_size: 512
    num_layers: 1
    dropout: 0.3
    hidden_dropout: 0.3
    attention: luong
    input_feeding: false
    init_hidden: last
