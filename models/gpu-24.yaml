version: 1
name: gpu-24
description:
  ko: 24 GB 카드 한 장에서 한국어 8B 모델이 모든 역할을 맡습니다.
  en: An 8B Korean model for every role, on one 24 GB card.
engine: vllm
models:
  kanana:
    repo: kakaocorp/kanana-1.5-8b-instruct-2505
    licence: Apache-2.0
    context_window: 16384
    # Estimated: 16.1 GB of weights, 2.1 for a full window of keys and values, and 2.3 to work in.
    memory_gb: 20.5
    disk_gb: 17
    max_sequences: 32
sampling:
  analysis_tokens: 320
concurrency: 32
