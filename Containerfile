# The server's container image. docs/container.md says how to build and run it.
ARG BASE=docker.io/library/debian:12-slim

FROM ${BASE} AS tools
COPY scripts/packages.sh /tmp/
# A checkout on Windows may have CRLF line endings, which bash does not accept.
RUN sed -i 's/\r$//' /tmp/packages.sh && bash -ec 'source /tmp/packages.sh; \
      require "${build_packages[@]}" "${deb_packages[@]}" ca-certificates'

FROM tools AS build
WORKDIR /src
COPY . .
# The number of compilers to run at once; one a core unless given.
ARG JOBS
# For npm behind a proxy that has its own certificate authority.
ARG NODE_EXTRA_CA_CERTS
RUN sed -i 's/\r$//' scripts/*.sh && root=/src cores=${JOBS:-$(nproc)} \
    bash -ec 'source scripts/native.sh; source scripts/web.sh; build_page'
RUN cmake --preset release --log-level=WARNING -DSTATECAST_INSTALL=OFF \
    && cmake --build --preset release --parallel "${JOBS:-$(nproc)}"
# /out is what the image gets, and /depends names the Debian packages that the programs link.
RUN install -D --strip -t /out/usr/local/bin build/bin/statecast build/bin/statecast-client \
    && install -D -m 644 LICENSE /out/usr/local/share/doc/statecast/copyright \
    && mkdir debian && touch debian/control \
    && dpkg-shlibdeps -O /out/usr/local/bin/* >debian/substvars \
    && sed 's/^shlibs:Depends=//' debian/substvars >/depends
# On Arm, the loader prefers this folder to Debian's libraries, but does not prefer its parent.
RUN [ "$(uname -m)" = x86_64 ] || bash scripts/recast.sh "/out/usr/local/lib/$(g++ -print-multiarch)"

FROM ${BASE}
COPY --from=build /depends /tmp/
COPY --from=build /out/ /
RUN apt-get update -qq \
    && DEBIAN_FRONTEND=noninteractive apt-get satisfy -qq --no-install-recommends \
      "$(cat /tmp/depends)" ca-certificates \
    && ldconfig && apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/depends \
    && useradd --uid 10001 --user-group --no-log-init --home-dir /data statecast \
    && install -d -o statecast -g statecast /data && mkdir /game

# A published port does not reach the container's loopback. With this host, the server refuses to
# start until it is given a secret or --allow-anyone.
ENV STATECAST_HOST=0.0.0.0 XDG_CACHE_HOME=/data/.cache
# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 7777/tcp 7777/udp
ENTRYPOINT ["statecast"]
CMD ["serve", "/game", "--watch", "--data", "/data"]
