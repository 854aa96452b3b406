# shellcheck shell=bash
# Sourced by the other scripts, from the repository's root.

# Makes and enters target/NAME, with these dependency groups of pyproject.toml.
enter_venv() {
    local folder=target/$1
    shift
    [ -x "$folder/bin/python" ] || python3 -m venv "$folder"
    # shellcheck source=/dev/null
    source "$folder/bin/activate"
    python -m pip install --quiet 'pip>=25.1'
    python -m pip install --quiet --no-compile "${@/#/--group=}"
}
