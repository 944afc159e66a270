#!/bin/sh
# A RUSTC_WRAPPER that sets `--cfg fuzzing` for Sowflip alone. RUSTFLAGS would rebuild every dependency.
if [ "${CARGO_PKG_NAME:-}" = sowflip ]; then
    exec "$@" --cfg fuzzing
fi
exec "$@"
