version: 1
name: small
description:
  ko: 한국어를 읽는 작은 모델과 함의 분류기입니다. GPU 없이 실행됩니다.
  en: A small model that reads Korean, with an entailment classifier. It runs on any processor.
engine: transformers
models:
  granite:
    repo: ibm-granite/granite-3.3-2b-instruct
    licence: Apache-2.0
    context_window: 8192
    dtype: int8
    # The chat template's own holds today's date.
    system_prompt: You are a careful legal reviewer.
    memory_gb: 5
    disk_gb: 5.1
classifier:
  repo: MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7
  licence: MIT
  context_window: 512
  dtype: int8
  memory_gb: 1
  disk_gb: 0.6
concurrency: 16
candidates: 2
