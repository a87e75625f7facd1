version: 1
name: gpu-32
description:
  ko: 32 GB 카드 한 장에서 9B 모델이 모든 역할을 맡습니다.
  en: A 9B model for every role, on one 32 GB card.
engine: vllm
models:
  qwen:
    repo: Qwen/Qwen3.5-9B
    licence: Apache-2.0
    context_window: 32768
    # Estimated: 18 GB of weights, 1.1 for a full window, 1.7 for its sequences' states, and 4 to work in.
    memory_gb: 25
    disk_gb: 20
    max_sequences: 32
sampling:
  analysis_tokens: 320
concurrency: 32
