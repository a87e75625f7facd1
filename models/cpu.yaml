version: 1
name: cpu
description: A small model in process, for a machine with no GPU. Slow.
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
