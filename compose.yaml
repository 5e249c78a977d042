# Set POSTGRES_PASSWORD and FALINKS_OPERATOR_TOKEN, in the environment or in .env, then:
#   docker compose up --build
services:
  falinks:
    build: .
    restart: unless-stopped
    stop_grace_period: 20s
    ports:
      - 127.0.0.1:4646:4646
    environment:
      DATABASE_URL: postgres://falinks@postgres:5432/falinks
      PGPASSWORD: ${POSTGRES_PASSWORD:?set a password for Postgres}
      EVENTSTORE_URL: esdb://eventstore:2113?tls=false
      FALINKS_OPERATOR_TOKEN: ${FALINKS_OPERATOR_TOKEN:?set a token of at least 16 characters}
      FALINKS_PUBLIC_URL: ${FALINKS_PUBLIC_URL:-}
    networks: [front, stores]
    depends_on:
      eventstore:
        condition: service_healthy
      postgres:
        condition: service_healthy

  # It has no accounts, so only the service may reach it: no port, and an internal network.
  eventstore:
    image: eventstore/eventstore:23.10.2-bookworm-slim
    restart: unless-stopped
    environment:
      EVENTSTORE_INSECURE: 'true'
      EVENTSTORE_RUN_PROJECTIONS: None
      EVENTSTORE_TELEMETRY_OPTOUT: 'true'
    networks: [stores]
    volumes:
      - events:/var/lib/eventstore
    healthcheck:
      test: [CMD, curl, --fail, --silent, 'http://127.0.0.1:2113/health/live']
      interval: 5s
      retries: 24

  postgres:
    image: postgres:17-bookworm
    restart: unless-stopped
    environment:
      POSTGRES_USER: falinks
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set a password for Postgres}
    networks: [stores]
    volumes:
      - read-models:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, falinks]
      interval: 5s
      retries: 24

networks:
  front:
  stores:
    internal: true

volumes:
  events:
  read-models:
