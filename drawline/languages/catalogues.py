"""Update the .po catalogues and README.zh.md. In a clone, run: python -m drawline.languages.catalogues"""

import io
import re
from collections.abc import Callable
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from .. import files
from ..paths import ROOT, TRANSLATIONS_DIRECTORY
from . import ENGLISH, NAMES, MessageKey, editions, extraction

SIMPLIFIED, TRADITIONAL = "zh-Hans", "zh-Hant"
_EDITABLE_NOTE = "Model-written. See CONTRIBUTING.md for how to correct it."
_DERIVED_NOTE = f"Derived from {SIMPLIFIED} by OpenCC and terms.txt. Edit those, and not this file."


def build_catalogues() -> dict[Path, str]:
    """Return the up-to-date text of each .po file, by path.

    A changed message keeps its old translation, marked fuzzy. Traditional Chinese is derived from Simplified.
    """
    texts = {}
    convert_to_traditional = _make_traditional_converter()
    editable_languages = [language for language in NAMES if language not in (ENGLISH, TRADITIONAL)]
    for domain, messages in extraction.extract_messages().items():
        for language in editable_languages:
            path = TRANSLATIONS_DIRECTORY / language / f"{domain}.po"
            catalogue = read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog()
            catalogue.update(_build_template(messages))
            texts[path] = _format_catalogue(catalogue, language, _EDITABLE_NOTE)
            if language == SIMPLIFIED:
                for message in catalogue:
                    message.string = convert_to_traditional(str(message.string or ""))
                derived_path = TRANSLATIONS_DIRECTORY / TRADITIONAL / path.name
                texts[derived_path] = _format_catalogue(catalogue, TRADITIONAL, _DERIVED_NOTE)
    return texts


def translate_readme() -> str:
    """Return README.md in Simplified Chinese, which is the text of README.zh.md."""
    return editions.translate_page(ROOT / "README.md", SIMPLIFIED)


def _build_template(messages: dict[MessageKey, Path]) -> Catalog:
    """Return a catalogue of `messages` with their source paths and no translations."""
    template = Catalog()
    for (context, english), path in messages.items():
        template.add(english, context=context, locations=[(path.as_posix(), 0)])
    return template


def _format_catalogue(catalogue: Catalog, language: str, note: str) -> str:
    """Serialise `catalogue` in .po format, with `note` as its first comment.

    The header has no dates, so that the file changes only when its messages do.
    """
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel wrongly flags "10% of" as a format string
    buffer = io.BytesIO()
    write_po(buffer, catalogue, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)
    header = f"Language: {language.replace('-', '_')}\\nContent-Type: text/plain; charset=utf-8\\n"
    return f'# {note}\nmsgid ""\nmsgstr "{header}"\n\n{buffer.getvalue().decode().rstrip()}\n'


def _make_traditional_converter() -> Callable[[str], str]:
    """Return a function that converts Simplified Chinese to Traditional.

    It applies OpenCC's conversion for Taiwan, then each `pattern<tab>replacement` line of terms.txt.
    """
    import opencc

    converter = opencc.OpenCC("s2twp")
    lines = (TRANSLATIONS_DIRECTORY / TRADITIONAL / "terms.txt").read_text(encoding="utf-8").splitlines()
    substitutions = [line.split("\t") for line in lines if line and not line.startswith("#")]

    def convert_text(text: str) -> str:
        text = converter.convert(text)
        for pattern, replacement in substitutions:
            text = re.sub(pattern, replacement, text)
        return text

    return convert_text


if __name__ == "__main__":
    for path, text in build_catalogues().items():
        path.parent.mkdir(exist_ok=True)
        files.write_atomically(path, text)
    files.write_atomically(ROOT / "README.zh.md", translate_readme())
