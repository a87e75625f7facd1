version: 1
name: cpu
description:
  ko: 메모리가 넉넉한 컴퓨터에서 GPU 없이 실행하는 4B 모델입니다. 느립니다.
  en: A 4B model in process, for a machine with no GPU and much memory. Slow.
engine: transformers
models:
  qwen:
    repo: Qwen/Qwen3-4B-Instruct-2507
    licence: Apache-2.0
    context_window: 16384
    memory_gb: 14
    disk_gb: 8.1
sampling:
  analysis_tokens: 160
concurrency: 12
