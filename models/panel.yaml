version: 1
name: panel
description: Three model families, loaded in turn on one 80 GB card.
engine: vllm
models:
  qwen:
    repo: Qwen/Qwen3.5-27B
    licence: Apache-2.0
    context_window: 32768
    memory_gb: 64
    disk_gb: 56
  gemma:
    repo: google/gemma-4-31B-it
    licence: Apache-2.0
    context_window: 32768
    memory_gb: 75
    disk_gb: 63
    gpu_memory_utilization: 0.94
  kanana:
    repo: kakaocorp/kanana-1.5-8b-instruct-2505
    licence: Apache-2.0
    context_window: 32768
    memory_gb: 24
    disk_gb: 17
# Qwen takes the roles that are not named. The verifier and the moderator are of different families.
roles:
  grader_b: gemma
  grader_c: kanana
  verifier: gemma
sampling:
  analysis_tokens: 320
concurrency: 32
