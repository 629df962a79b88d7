# The image for `--on kubernetes:NAMESPACE`. Its context is the folder that `packaging/dev package` fills:
#   docker build -f packaging/worker.Containerfile -t kneepoint-worker:0.1.0 build/packages
FROM debian:12-slim
COPY kneepoint-worker_*.deb /tmp/
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates /tmp/kneepoint-worker_*.deb \
    && rm -rf /tmp/*.deb /var/lib/apt/lists/*
USER 65532
ENTRYPOINT ["kneepoint-worker"]
