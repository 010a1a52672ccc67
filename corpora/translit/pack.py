"""A trained run as a folder to bundle: its best weights and vocabularies alone."""

from pathlib import Path
from shutil import copyfile

from translatish.models.folder import ModelFolder


def pack(run: Path, target: Path) -> None:
    model = ModelFolder.open(run)
    target.mkdir(parents=True, exist_ok=True)
    for path in model.vocabulary, model.target_vocabulary:
        copyfile(path, target / path.name)
    copyfile(model.weights, target / "weights.safetensors")
    model.config._replace(weights="weights.safetensors").save(target)
