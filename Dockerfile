FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X github.com/renao-social/renao/internal/cli.version=$VERSION" -o /renao .

# There is no PostgreSQL in the image: set DATABASE_URL and REDIS_URL.
FROM debian:stable-slim
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /renao /usr/local/bin/
RUN useradd --system --uid 10001 renao && install -d -o renao /data
USER 10001
ENV RENAO_ADDR=0.0.0.0:8080 RENAO_DATA_DIR=/data RENAO_LOG_FORMAT=json
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["renao"]
