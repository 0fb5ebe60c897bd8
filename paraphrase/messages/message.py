"""A sentence that keeps its kind and parameters, so that it can be said again in another language."""

from collections.abc import Sequence
from numbers import Real
from string import Formatter
from typing import Any, Self

from paraphrase.messages.catalogue import Language, translations

_RUSSIAN_NUMBER = str.maketrans({",": "\N{NO-BREAK SPACE}", ".": ","})


class Message(str):
    """As a string, it is the English text. Its `kind` is the template, which is its key in the catalogue.

    A parameter may be a message itself. `setting` names what the user could set to put the matter right:
    the command shows it as a flag, and the API as a field.

    >>> message = Message("{file}, line {line}: {cause}", file="a.csv", line=3, cause="?")
    >>> message, say(message, "ru")
    ('a.csv, line 3: ?', 'a.csv, строка 3: ?')
    """

    kind: str
    parameters: dict[str, Any]
    setting: str | None
    plural_kind: str | None

    def __new__(cls, kind: str, /, setting: str | None = None, **parameters: Any) -> Self:
        return cls._made(kind, None, setting, parameters)

    @classmethod
    def _made(cls, kind: str, plural_kind: str | None, setting: str | None, values: dict[str, Any]) -> Self:
        # Paths and the like become text, so that a message can go to another process or into JSON.
        parameters = {name: _plain(value) for name, value in values.items()}
        message = str.__new__(cls, _rendered(kind, plural_kind, parameters, "en"))
        inner = (value.setting for value in parameters.values() if isinstance(value, Message))
        message.kind, message.plural_kind, message.parameters = kind, plural_kind, parameters
        message.setting = setting or next(filter(None, inner), None)
        return message

    def __reduce__(self) -> tuple[Any, ...]:
        return self._made, (self.kind, self.plural_kind, self.setting, self.parameters)

    def __reduce_ex__(self, protocol: Any) -> tuple[Any, ...]:
        return self.__reduce__()

    def as_data(self) -> dict[str, Any]:
        """For JSON. `Message.from_data` is the way back."""
        parameters = {
            name: value.as_data() if isinstance(value, Message) else value
            for name, value in self.parameters.items()
        }
        return {"kind": self.kind, "plural": self.plural_kind, "setting": self.setting, "values": parameters}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> Self:
        parameters = {
            name: cls.from_data(value) if isinstance(value, dict) else value
            for name, value in data["values"].items()
        }
        return cls._made(data["kind"], data["plural"], data["setting"], parameters)


class Plural(Message):
    """A message whose wording follows its `count`."""

    def __new__(
        cls, one: str, many: str, /, count: int, setting: str | None = None, **parameters: Any
    ) -> Self:
        return cls._made(one, many, setting, {"count": count, **parameters})


def joined(parts: Sequence[str], separator: str = "; ") -> Message:
    """Several messages as one, each still able to change its language."""
    named: dict[str, Any] = {f"part_{place}": part for place, part in enumerate(parts)}
    return Message(separator.join(f"{{{name}}}" for name in named), **named)


def say(text: str, language: Language) -> str:
    """A message in that language. Any other text, such as a user's own, stays as it is."""
    if not isinstance(text, Message):
        return text
    return _rendered(text.kind, text.plural_kind, text.parameters, language)


def _plain(value: Any) -> Any:
    if isinstance(value, Real):
        return value.item() if hasattr(value, "item") else value
    return value if isinstance(value, str) else str(value)


def _rendered(kind: str, plural_kind: str | None, parameters: dict[str, Any], language: Language) -> str:
    catalogue = translations(language)
    if plural_kind is not None:
        kind = catalogue.ngettext(kind, plural_kind, parameters["count"])
    elif kind:  # gettext keeps its own header under the empty key.
        kind = catalogue.gettext(kind)
    return _LanguageFormatter(language).vformat(kind, (), parameters)


class _LanguageFormatter(Formatter):
    def __init__(self, language: Language) -> None:
        self.language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            value = say(value, self.language)
        text = format(value, format_spec)
        return text.translate(_RUSSIAN_NUMBER) if self.language == "ru" and isinstance(value, Real) else text
