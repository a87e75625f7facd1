# The evaluator on vLLM's own image. docs/air-gap.md has the commands to build and run it.
FROM vllm/vllm-openai:v0.32.0

# The evaluator has an environment of its own, so that its lock leaves the image's torch and transformers alone.
# Its torch is the small CPU build, for a profile's classifier and the embedded engine.
WORKDIR /opt/source
COPY pyproject.toml README.md requirements.lock ./
COPY evaluator evaluator
COPY models models
COPY grammars grammars
COPY fixtures fixtures
RUN uv venv --python python3 /opt/evaluator \
    && uv pip install --python /opt/evaluator --no-cache --compile-bytecode --torch-backend cpu \
        --constraint requirements.lock ".[cpu]"

# The web app keeps its matters beside the data folder, in /data-matters.
RUN ln -s /opt/evaluator/bin/evaluator /usr/local/bin/evaluator \
    && useradd --uid 10001 --no-log-init --no-create-home evaluator \
    && install -d -o evaluator /weights /data /data-matters /cases

# USER and HOME let `docker run --user` name an id that the image has no account for.
ENV EVALUATOR_VLLM_PYTHON=python3 \
    EVALUATOR_HOME=/data \
    HF_HUB_CACHE=/weights \
    HF_HUB_OFFLINE=1 \
    VLLM_NO_USAGE_STATS=1 \
    DO_NOT_TRACK=1 \
    USER=evaluator \
    HOME=/tmp

USER 10001
WORKDIR /cases
VOLUME ["/weights", "/data", "/data-matters", "/cases"]
EXPOSE 8710
ENTRYPOINT ["evaluator"]
CMD ["doctor"]
