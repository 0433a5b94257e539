# RENAO_ADMIN_TOKEN=… POSTGRES_PASSWORD=… docker compose up
services:
  renao:
    build: .
    ports: ["127.0.0.1:8080:8080"]
    environment:
      DATABASE_URL: postgres://renao@postgres/renao
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
      REDIS_URL: redis://redis
      RENAO_ADMIN_TOKEN: ${RENAO_ADMIN_TOKEN:-}
      RENAO_PUBLIC_URL: ${RENAO_PUBLIC_URL:-http://localhost:8080}
      RENAO_CORS_ORIGINS: ${RENAO_CORS_ORIGINS:-}
    volumes: [data:/data]
    stop_grace_period: 30s
    restart: unless-stopped
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_started }

  postgres:
    image: postgres:17
    environment:
      POSTGRES_USER: renao
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD}
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=renao]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    command: [redis-server, --save, "", --maxmemory, 512mb, --maxmemory-policy, allkeys-lru]
    restart: unless-stopped

volumes:
  data:
  postgres:
