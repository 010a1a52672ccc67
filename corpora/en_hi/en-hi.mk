# make en-hi CORPORA=DIR, or en-hi-distilled on a GPU. docs/training.md describes both.
EN_HI ?= out/en-hi
MINUTES ?= 60
STAGE = $(BIN)/python -m corpora.en_hi $(EN_HI) $(1) $$(($(MINUTES) * $(2) / 100 + 1)) $(ARGS)

.PHONY: en-hi en-hi-distilled

en-hi: $(EN_HI)/direct/config.json
en-hi-distilled: $(EN_HI)/student/config.json

$(EN_HI)/large.safetensors: | $(TRAINING)
	$(if $(CORPORA),,$(error CORPORA must name the folder that holds corpus/ and mt/))
	$(BIN)/python -m corpora.en_hi.prepare "$(CORPORA)" $(EN_HI)/clones $(EN_HI)

# The second argument is a stage's share of the time, in per cent.
$(EN_HI)/direct/config.json: $(EN_HI)/large.safetensors
	$(call STAGE,direct,99)

$(EN_HI)/unlike.tsv.xz: $(EN_HI)/large.safetensors
	$(call STAGE,sift,0)

$(EN_HI)/both_ways/config.json: $(EN_HI)/unlike.tsv.xz
	$(call STAGE,both_ways,22)

$(EN_HI)/back.tsv.xz: $(EN_HI)/both_ways/config.json
	$(call STAGE,back,5)

$(EN_HI)/teacher/config.json: $(EN_HI)/back.tsv.xz
	$(call STAGE,teacher,27)

$(EN_HI)/forward.tsv.xz: $(EN_HI)/teacher/config.json
	$(call STAGE,forward,8)

$(EN_HI)/student/config.json: $(EN_HI)/forward.tsv.xz
	$(call STAGE,student,33)
