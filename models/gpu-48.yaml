version: 1
name: gpu-48
description:
  ko: 48 GB 카드 한 장에서 8비트 27B 모델이 모든 역할을 맡습니다.
  en: The 27B model in 8 bits for every role, on one 48 GB card.
engine: vllm
models:
  qwen:
    repo: Qwen/Qwen3.5-27B-FP8
    licence: Apache-2.0
    context_window: 32768
    # Estimated: 30 GB of weights, 2.1 for a full window, 4.9 for its sequences' states, and 4 to work in.
    memory_gb: 41
    disk_gb: 31
    max_sequences: 32
sampling:
  analysis_tokens: 320
concurrency: 32
