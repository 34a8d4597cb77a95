FROM python:3.12-slim
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt '/src[postgres]' \
    && useradd --uid 10001 hanoi \
    && install -d -o hanoi /data
USER hanoi
WORKDIR /data
ENV XDG_DATA_HOME=/data
VOLUME /data
ENTRYPOINT ["hanoi-bot"]
