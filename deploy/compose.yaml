# A gateway, two Onrush processes and their servers on one machine. docs/production.md shows how to make the .env file.

x-onrush: &onrush
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  restart: unless-stopped
  stop_grace_period: 30s
  ulimits:
    nofile: 65536
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }
    rabbitmq: { condition: service_healthy }

x-settings: &settings
  ONRUSH_API_KEY: ${ONRUSH_API_KEY:?set it in deploy/.env}
  ONRUSH_BUYER_SECRET: ${ONRUSH_BUYER_SECRET:?set it in deploy/.env}
  ONRUSH_DATABASE_URL: postgres://onrush:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/onrush
  ONRUSH_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in deploy/.env}@redis
  ONRUSH_AMQP_URL: amqp://onrush:${RABBITMQ_PASSWORD:?set it in deploy/.env}@rabbitmq
  # Only the gateway publishes a port, so every other caller is on this file's network.
  ONRUSH_TRUST_PROXY: uniquelocal

services:
  gateway:
    image: nginx:1.28
    command: [nginx, -p, /var/cache/nginx, -c, /etc/onrush/nginx.conf, -g, daemon off;]
    restart: unless-stopped
    ports:
      - ${GATEWAY_ADDRESS:-127.0.0.1:8080}:8080
    volumes:
      - ./nginx:/etc/onrush:ro
    ulimits:
      nofile: 65536
    depends_on:
      onrush-1: { condition: service_healthy }
      onrush-2: { condition: service_healthy }

  onrush-1:
    <<: *onrush
    environment:
      <<: *settings
      ONRUSH_ADVERTISE: onrush-1:7800

  onrush-2:
    <<: *onrush
    environment:
      <<: *settings
      ONRUSH_ADVERTISE: onrush-2:7800

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: onrush
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=onrush]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7
    command: [redis-server, --requirepass, "${REDIS_PASSWORD:?set it in deploy/.env}"]
    restart: unless-stopped
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in deploy/.env}
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 5s

  rabbitmq:
    image: rabbitmq:3.13
    # Its data is kept under its host name.
    hostname: rabbitmq
    restart: unless-stopped
    environment:
      RABBITMQ_DEFAULT_USER: onrush
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?set it in deploy/.env}
    volumes:
      - rabbitmq:/var/lib/rabbitmq
    healthcheck:
      # As root, this could make the Erlang cookie first, and the broker could not read it.
      test: [CMD, gosu, rabbitmq, rabbitmq-diagnostics, -q, check_port_connectivity]
      interval: 10s
      start_period: 60s

volumes:
  postgres:
  rabbitmq:
