# make hindi-translit, japanese-translit or japanese-cnn, with DATA=DIR. See docs/transliteration.md.
TRANSLIT ?= out/translit
JAPANESE ?= .venv/installed-japanese
HI := $(TRANSLIT)/hindi-work
JA := $(TRANSLIT)/japanese-work
HINDI_STEP := $(BIN)/python -m corpora.translit.hindi
JAPANESE_STEP := $(BIN)/python -m corpora.translit.japanese
LETTERS := $(BIN)/ts-train corpora/translit/letters.toml --force

.PHONY: hindi-translit japanese-translit japanese-cnn

hindi-translit: $(TRANSLIT)/hi-roman/lexicon.msgpack $(TRANSLIT)/roman-hi/lexicon.msgpack
japanese-translit: $(TRANSLIT)/kana-ja/lexicon.msgpack

$(HI)/words.tsv: | $(TRAINING)
	mkdir -p $(HI)
	$(HINDI_STEP) read "$(DATA)" $(HI)

$(HI)/roman/summary.json: $(HI)/words.tsv
	$(LETTERS) -o $(@D) data.train=$(HI)/roman-train.tsv data.dev=$(HI)/roman-dev.tsv \
		source.language=hi target.language=hi-Latn $(ARGS)

$(HI)/train.tsv: $(HI)/roman/summary.json
	$(HINDI_STEP) spell $(HI)
	$(HINDI_STEP) pairs $(HI)

$(HI)/hindi/summary.json: $(HI)/train.tsv
	$(LETTERS) -o $(@D) data.train=$< data.dev=$(HI)/real-dev.tsv train.epochs=1 \
		train.validate_every=600 source.language=hi-Latn target.language=hi $(ARGS)

$(TRANSLIT)/hi-roman/lexicon.msgpack: $(HI)/train.tsv
	$(HINDI_STEP) pack_roman $(HI) $(@D)

$(TRANSLIT)/roman-hi/lexicon.msgpack: $(HI)/hindi/summary.json
	$(HINDI_STEP) pack_hindi $(HI) "$(DATA)" $(@D)

$(JA)/train.words: | $(JAPANESE)
	mkdir -p $(JA)
	$(JAPANESE_STEP) read "$(DATA)/japanese/train.txt.xz" $(JA)

$(TRANSLIT)/kana-ja/lexicon.msgpack: $(JA)/train.words
	$(JAPANESE_STEP) pack $(JA) $(@D)

$(JA)/romaji-%.tsv: $(JA)/train.words
	$(JAPANESE_STEP) pairs $(JA)/$*.words $@

$(TRANSLIT)/japanese-cnn/summary.json: $(JA)/romaji-train.tsv $(JA)/romaji-dev.tsv
	$(JAPANESE_STEP) test "$(DATA)/japanese/test.tsv" $(JA)/romaji-test.tsv
	$(BIN)/ts-train corpora/translit/japanese-cnn.toml --force -o $(@D) train.minutes=$(MINUTES) \
		$(foreach part,train dev test,data.$(part)=$(JA)/romaji-$(part).tsv) $(ARGS)

japanese-cnn: $(TRANSLIT)/japanese-cnn/summary.json
	cut -f 2 $(<D)/test.tsv > $(JA)/answers.txt
	$(BIN)/ts-score $(JA)/answers.txt --metric cer -i $(<D)/test.greedy.txt
	$(BIN)/ts-score $(JA)/answers.txt --metric cer -i $(<D)/test.beam.txt
