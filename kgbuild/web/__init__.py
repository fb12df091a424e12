"""The local web app, and its read-only SPARQL endpoint. `kgbuild.web.server.open_server` starts it."""
