FROM python:3.12-slim
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[postgres,grammars]' \
    && useradd --uid 10001 hanoi \
    && install -d -o hanoi /data /cache
USER hanoi
ENV HANOI_CACHE=/cache
RUN python -m solver.tutor.review.python.sandbox.building
WORKDIR /data
# Discord resets a token after 1,000 logins in a day, and Docker restarts far faster than that. Two minutes allows
# 720 starts. Each shard logs in at each start, so with shards set SECONDS_BETWEEN_STARTS to 120 times SHARD_COUNT.
ENV XDG_DATA_HOME=/data MONITOR_ADDRESS=0.0.0.0:8642 SECONDS_BETWEEN_STARTS=120
VOLUME /data
EXPOSE 8642
HEALTHCHECK --interval=60s --timeout=15s --start-period=120s CMD ["hanoi-bot", "health"]
ENTRYPOINT ["hanoi-bot"]
