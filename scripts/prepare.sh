# Sourced by the scripts beside it: makes .venv and installs a requirements file when it changes.

prepare() {
  local requirements="$1" stamp=".venv/installed-$1"
  if [ ! -x .venv/bin/pip ]; then
    local python="${PYTHON:-python3}"
    if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
      echo "Yatzy needs Python 3.11 or later. Install it, or name it: PYTHON=python3.12 $0" >&2
      exit 1
    fi
    "$python" -m venv .venv
  fi
  if ! cmp -s "$requirements" "$stamp"; then
    echo "Installing $requirements into .venv ..."
    .venv/bin/pip install --quiet --disable-pip-version-check --requirement "$requirements"
    cp "$requirements" "$stamp"
  fi
}
