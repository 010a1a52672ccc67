"""Convert a Marian, M2M-100, NLLB or mBART folder from transformers' layout to CTranslate2's."""

import json
import warnings
from pathlib import Path
from shutil import copyfile
from typing import Any

from translatish.errors import needing
from translatish.models.download import TOKENIZER_FILES, set_up_hub

set_up_hub()
with needing("hub"):
    import transformers
from ctranslate2.converters import TransformersConverter  # noqa: E402

_FAMILIES = "marian", "m2m_100", "mbart"


class _Converter(TransformersConverter):  # type: ignore[misc]
    def load_model(self, model_class: Any, model_name_or_path: str, **settings: Any) -> Any:
        model = model_class.from_pretrained(model_name_or_path, use_safetensors=True, **settings)
        model.config.normalize_before = True  # mBART's, which newer configs leave unsaid
        return model

    def load_tokenizer(self, tokenizer_class: Any, model_name_or_path: str, **settings: Any) -> Any:
        """transformers 5 leaves out M2M-100's languages and mBART-50's <s>, which are needed."""
        tokenizer = tokenizer_class.from_pretrained(model_name_or_path, **settings)
        tokenizer.add_tokens([*getattr(tokenizer, "lang_token_to_id", ())], special_tokens=True)
        tokenizer.bos_token = tokenizer.bos_token or tokenizer.cls_token
        return tokenizer


def check_family(model_type: str | None) -> None:
    if model_type not in _FAMILIES:
        raise ValueError(f"its type is {model_type}, not Marian, M2M-100, NLLB or mBART")


def convert_foreign(source: Path, target: Path, precision: str = "int8") -> None:
    """It runs none of the folder's code, and loads no pickle."""
    check_family(json.loads((source / "config.json").read_bytes()).get("model_type"))
    if not any(source.glob("*.safetensors")):
        raise ValueError("it has no safetensors weights, and a pickle can run code")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    with warnings.catch_warnings(action="ignore"):
        _Converter(str(source)).convert(str(target), quantization=precision, force=True)
    for name in TOKENIZER_FILES:
        if (source / name).exists():
            copyfile(source / name, target / name)
