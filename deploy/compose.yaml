# Put DOMAIN and POSTGRES_PASSWORD in deploy/.env, with any YATZY_ settings.
# Write a value that holds $ or # in single quotes.
name: yatzy

x-site: &site
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  init: true
  env_file: .env
  environment:
    DATABASE_URL: postgres://yatzy@postgres/yatzy
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    REDIS_URL: redis://redis:6379/0
    YATZY_PUBLIC_URL: https://${DOMAIN:?Set it in deploy/.env}
    # The web processes publish no port, so only this file's own services can reach them.
    YATZY_TRUSTED_PROXIES: "*"
  volumes: ["data:/data"]
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_started}

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    environment: [DOMAIN]
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]

  web:
    <<: *site
    deploy: {replicas: 2}

  worker:
    <<: *site
    command: celery -A yatzy_site worker
    deploy: {replicas: 2}

  beat:
    <<: *site
    command: celery -A yatzy_site beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    # Each of the site's processes may hold 24.
    command: postgres -c max_connections=200
    environment:
      POSTGRES_USER: yatzy
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username yatzy
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Nothing in it needs to last.
    command: redis-server --save ""

networks:
  default:
    # Without it Docker relays IPv6 visitors from one address, and they share every rate limit.
    enable_ipv6: ${IPV6:-true}

volumes:
  certificates:
  data:
  postgres:
