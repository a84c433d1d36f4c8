FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo install --locked --path . --root /out

FROM debian:bookworm-slim
# The bot trusts the system's certificates. The fonts are for players' names.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
        fonts-noto-core fonts-wqy-microhei \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home rookery \
    && install -d -m 700 -o rookery -g rookery /rookery/data /var/backups/rookery
COPY --from=build /out/bin/rookery /usr/local/bin/
COPY LICENSE-APACHE LICENSE-MIT NOTICE.md /usr/share/doc/rookery/
USER 10001
# Every command finds data/ here, and config.toml if one is mounted.
WORKDIR /rookery
VOLUME /rookery/data
ENTRYPOINT ["rookery"]
CMD ["run"]
