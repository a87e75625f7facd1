version: 1
name: tiny
description:
  ko: 설치가 제대로 되었는지 확인하는 용도입니다. 채점은 하지 못합니다.
  en: Proves that an installation works. It cannot judge.
engine: transformers
models:
  smollm2:
    repo: HuggingFaceTB/SmolLM2-135M-Instruct
    licence: Apache-2.0
    context_window: 8192
    memory_gb: 2
    disk_gb: 0.3
    eager: true
concurrency: 18
candidates: 1
