# A team's server. docs/server.md has the steps.
services:
  sayso:
    build: .
    command: [serve, --host, 0.0.0.0, --allowed-host, "${SAYSO_HOST:-localhost}"]
    environment:
      SAYSO_DATABASE_URL: postgresql://sayso@database/sayso
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
      # Only this machine's proxy reaches the port, so the caller's address that it gives is true.
      FORWARDED_ALLOW_IPS: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    ports: ["127.0.0.1:7296:7296"]
    volumes: ["home:/data"]
    depends_on:
      database: { condition: service_healthy }
    init: true
    restart: unless-stopped

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: sayso
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, sayso]
      interval: 5s
      retries: 12
    restart: unless-stopped

volumes:
  home:
  database:
