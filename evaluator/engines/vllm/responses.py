"""The parts of vLLM's responses that are read."""

from pydantic import BaseModel, Field


class ServedModel(BaseModel):
    id: str
    root: str | None = None
    max_model_len: int | None = None


class ModelsResponse(BaseModel):
    data: list[ServedModel] = Field(min_length=1)


class VersionResponse(BaseModel):
    version: str


class TokenizeResponse(BaseModel):
    count: int


class _Token(BaseModel):
    token: str
    logprob: float
    top_logprobs: list["_Token"] = []


class _Logprobs(BaseModel):
    content: list[_Token] | None = None


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None
    logprobs: _Logprobs | None = None


class _Details(BaseModel):
    cached_tokens: int | None = None


class _Usage(BaseModel):
    prompt_tokens: int = 0
    completion_tokens: int = 0
    prompt_tokens_details: _Details | None = None

    @property
    def cached_tokens(self) -> int:
        return (self.prompt_tokens_details and self.prompt_tokens_details.cached_tokens) or 0


class CompletionResponse(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage = _Usage()
