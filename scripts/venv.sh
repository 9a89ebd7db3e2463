# Sourced by the other scripts: `prepare [EXTRA]` makes .venv and installs the project in it.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

find_python() {
  for python in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11 python}; do
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
  done
  echo "NOP needs Python 3.11 or later. Install it, or name it in PYTHON." >&2
  exit 1
}

prepare() {
  stamp=$venv/installed${1:+-$1}.toml
  cmp -s "$root/pyproject.toml" "$stamp" && return
  if [ ! -x "$venv/bin/pip" ]; then
    find_python
    "$python" -m venv "$venv"
  fi
  echo "Installing into .venv; this is needed only once..." >&2
  # Compiling every module beforehand takes longer than all that the tests will ever import.
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-compile \
    -e "$root${1:+[$1]}" >&2
  cp "$root/pyproject.toml" "$stamp"
}
