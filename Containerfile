# Packages the single executable. Run `npm run build:exe` on Linux first.
# It needs glibc 2.28 and libstdc++, and nothing else.
ARG BASE=registry.access.redhat.com/ubi9/ubi-minimal
FROM ${BASE}
COPY dist/mco-render /usr/bin/mco-render
COPY LICENSE dist/third-party-licences.txt /usr/share/licenses/mco-render/
# bootkube.sh names one of its files relative to the root.
WORKDIR /
ENTRYPOINT ["/usr/bin/mco-render"]
