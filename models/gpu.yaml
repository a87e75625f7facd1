version: 1
name: gpu
description:
  ko: 80 GB 카드 한 장에서 큰 모델 하나가 모든 역할을 맡습니다.
  en: One large model for every role, on one 80 GB card.
engine: vllm
models:
  qwen:
    repo: Qwen/Qwen3.5-27B
    licence: Apache-2.0
    context_window: 32768
    memory_gb: 64
    disk_gb: 56
    # For two 48 GB cards, set tensor: 2. For two 80 GB cards and a large batch, set data: 2.
    parallel: {tensor: 1, pipeline: 1, data: 1, backend: mp}
sampling:
  analysis_tokens: 320
concurrency: 32
