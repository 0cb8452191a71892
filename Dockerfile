FROM python:3.12-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
RUN pip install --no-cache-dir -c constraints.txt '.[web]' \
    && useradd --system --uid 10001 --create-home sayso \
    && install -d -o sayso -m 700 /data

# /data holds the signing key, and the runs where there is no PostgreSQL.
USER sayso
WORKDIR /data
ENV SAYSO_HOME=/data
VOLUME /data
EXPOSE 7296
HEALTHCHECK CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:7296/healthz')"]
ENTRYPOINT ["sayso"]
CMD ["serve", "--host", "0.0.0.0"]
