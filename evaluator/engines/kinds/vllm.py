"""`engine: vllm`: the model runs on a vLLM server that the product starts."""

from evaluator.engines.registry import EngineKind
from evaluator.engines.vllm.installation import installed_version
from evaluator.engines.vllm.needs import diagnose
from evaluator.engines.vllm.own import OwnServer
from evaluator.engines.vllm.process import served_dtype

KIND = EngineKind(extra="gpu", version=installed_version, dtype=served_dtype, build=OwnServer, diagnose=diagnose)
