"""Azure Translator, version 3."""

from typing import Any

from paraphrase.translators.batched import ANY_LANGUAGE
from paraphrase.translators.service import Request, ServiceTranslator


class MicrosoftTranslator(ServiceTranslator):
    name = "microsoft"
    default_address = "https://api.cognitive.microsofttranslator.com"

    def request(self, texts: list[str], source: str) -> Request:
        path = "/translate?api-version=3.0&to=en" + ("" if source == ANY_LANGUAGE else f"&from={source}")
        headers = {"Ocp-Apim-Subscription-Key": self.setting("KEY")}
        if region := self.setting("REGION", ""):
            headers["Ocp-Apim-Subscription-Region"] = region
        return Request(path, [{"Text": text} for text in texts], headers)

    def read_reply(self, reply: Any) -> list[str]:
        return [item["translations"][0]["text"] for item in reply]
