# Build from the top of the repository: docker build --file deploy/Dockerfile .
FROM python:3.13-slim

COPY requirements.txt /source/
RUN pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --system --home-dir /data yatzy \
    && install --directory --owner yatzy /data

USER yatzy
ENV YATZY_DATA_DIR=/data PYTHONUNBUFFERED=1
VOLUME /data
WORKDIR /data
EXPOSE 8000
CMD ["yatzy", "serve", "--host", "0.0.0.0"]
