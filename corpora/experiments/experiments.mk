# make experiments [CORPORA=DIR] [QUICK=1]. docs/experiments.md has the results.
EXPERIMENTS := urdu-rnn urdu-grid urdu-ladder hindi-lstm
DOMAINS := everyday ted legal
RECIPES := corpora/experiments
RUNS ?= out/$(if $(QUICK),quick,experiments)
TRAINING ?= .venv/installed-train
# --force replaces only a run that make finds out of date. A killed one resumes.
SETTINGS = --force $(if $(QUICK),train.epochs=2 train.warmup=0) $(ARGS)
URDU := $(patsubst %,$(RUNS)/urdu/%.tsv,train dev test)
URDU_DATA := $(join data.train= data.dev= data.test=,$(URDU))
FETCH = "$$($(BIN)/ts-corpus fetch $(if $(CORPORA),--from "$(CORPORA)") $< $(1))"

.PHONY: experiments $(EXPERIMENTS)
.SECONDARY:

experiments: $(EXPERIMENTS)

$(EXPERIMENTS): %: $(RUNS)/%.md
	@cat $<

$(RUNS)/%.md: $(RECIPES)/tables.py
	$(BIN)/python -m corpora.experiments.tables $* $(RUNS) $@

$(RUNS)/urdu-rnn.md: $(RUNS)/urdu-rnn/summary.json $(RUNS)/urdu/split.json
$(RUNS)/urdu-grid.md: $(RUNS)/urdu-grid/leaderboard.json
$(RUNS)/urdu-ladder.md: $(RUNS)/urdu-ladder/leaderboard.json
$(RUNS)/hindi-lstm.md: $(DOMAINS:%=$(RUNS)/hindi-%/summary.json) $(DOMAINS:%=$(RUNS)/hindi/%.bundled)

$(RUNS)/urdu $(RUNS)/hindi: | $(TRAINING)
	mkdir -p $@

ifdef QUICK
$(RUNS)/urdu/%.tsv: corpora/samples/toy.py | $(RUNS)/urdu
	$(BIN)/python $< ur $* $@

$(RUNS)/hindi/%.tsv: corpora/samples/toy.py | $(RUNS)/hindi
	$(BIN)/python $< hi $* $@
else
$(RUNS)/urdu/%.tsv: corpora/urdu.toml | $(RUNS)/urdu
	$(BIN)/ts-corpus read $(call FETCH,$*) -o $@

$(RUNS)/hindi/%.tsv: corpora/hindi.toml | $(RUNS)/hindi
	$(BIN)/ts-corpus read $(call FETCH,$*) -o $@

$(RUNS)/hindi/talks.tsv: corpora/hindi.toml | $(RUNS)/hindi
	$(BIN)/ts-corpus read --aligned $(call FETCH,talks-en) $(call FETCH,talks-hi) -o $@
endif

$(RUNS)/urdu/funnel.json: $(RUNS)/urdu/raw.tsv
	$(BIN)/ts-corpus clean $< --languages en ur --simplify --min-words 2 --percentile 97 \
		--ratio 0.67 2.2 -o $(@D)/clean.tsv --json $@

$(RUNS)/urdu/split.json: $(RUNS)/urdu/funnel.json
	$(BIN)/ts-corpus split $(@D)/clean.tsv --out-dir $(@D)/split --force --json $@

$(RUNS)/urdu-rnn/summary.json: $(RECIPES)/urdu-rnn.toml $(URDU)
	$(BIN)/ts-train $< $(URDU_DATA) -o $(@D) $(SETTINGS)

$(RUNS)/urdu-%/leaderboard.json: $(RECIPES)/urdu-%.toml $(RECIPES)/urdu-rnn.toml $(URDU)
	$(BIN)/ts-train $< $(URDU_DATA) -o $(@D) $(SETTINGS)

# The TED model is tested on the talks set; the others on a tenth of their own text.
$(RUNS)/hindi/ted/test.tsv: $(RUNS)/hindi/ted.tsv $(RUNS)/hindi/talks.tsv
	$(BIN)/ts-corpus split $< --dev 0.02 --test 0 --out-dir $(@D) --force
	$(BIN)/ts-corpus read $(word 2,$^) -o $@

$(foreach name,everyday legal,$(RUNS)/hindi/$(name)/test.tsv): %/test.tsv: %.tsv
	$(BIN)/ts-corpus split $< --out-dir $(@D) --force

# Long sentences would double the time, and final states alone cannot carry them.
$(RUNS)/hindi-ted/summary.json: SETTINGS += data.max_pieces=20

$(RUNS)/hindi-%/summary.json: $(RECIPES)/hindi-lstm.toml $(RUNS)/hindi/%/test.tsv
	$(BIN)/ts-train $< $(foreach part,train dev test,data.$(part)=$(RUNS)/hindi/$*/$(part).tsv) \
		-o $(@D) $(SETTINGS)

$(RUNS)/hindi/%.bundled: $(RUNS)/hindi/%/test.tsv
	$(BIN)/ts-translate --field 1 --plain $< -o $@
