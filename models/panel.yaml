version: 1
name: panel
description:
  ko: 80 GB 카드 한 장에 세 계열의 모델을 차례로 올립니다.
  en: Three model families, loaded in turn on one 80 GB card.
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
    memory_gb: 72
    disk_gb: 63
    gpu_memory_utilization: 0.94
    # Its sliding windows hold every token in flight: at an H100's default of 8192 it needs 10 GB more.
    max_batched_tokens: 2048
  kanana:
    repo: kakaocorp/kanana-1.5-8b-instruct-2505
    licence: Apache-2.0
    context_window: 32768
    memory_gb: 24
    disk_gb: 17
# Qwen takes the roles that are not named. The verifier and the moderator are of different families.
# The last grader's model stays loaded for the verifier, so only the moderator loads one again.
roles:
  grader_b: kanana
  grader_c: gemma
  verifier: gemma
sampling:
  analysis_tokens: 320
concurrency: 32
