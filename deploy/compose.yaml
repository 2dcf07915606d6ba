# Limen with PostgreSQL, Redis and a worker, on 127.0.0.1:8000 for a proxy to reach.
# Its variables come from deploy/.env: see docs/hosting.md.
name: limen

x-limen: &limen
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 30s
  environment:
    DATABASE_URL: postgres://limen:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/limen
    CELERY_BROKER_URL: redis://redis/0
    LIMEN_SECRET_KEY: ${LIMEN_SECRET_KEY:?set it in deploy/.env}
    LIMEN_SECRET_KEY_FALLBACKS: ${LIMEN_SECRET_KEY_FALLBACKS:-}
    LIMEN_URL: ${LIMEN_URL:-}
    LIMEN_TRUSTED_PROXIES: ${LIMEN_TRUSTED_PROXIES:-}
    LIMEN_RATE_LIMIT: ${LIMEN_RATE_LIMIT:-}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *limen
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")

  worker:
    <<: *limen
    command: [worker]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: limen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the image opens only once it has finished setting up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, limen]
      interval: 5s
      retries: 20

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]  # it holds nothing that must outlive it

volumes:
  postgres:
