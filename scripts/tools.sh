# shellcheck shell=bash
# Installs what scripts/test and scripts/bench need. They source it from the project's root.

# Debian keeps pgn-extract among the games.
export PATH="$PATH:/usr/games"
export ROOKERY_PYTHON=$PWD/target/python/bin/python

# Installs each of these programs that is missing, from the system's package of the same name.
install_programs() {
    local program missing=()
    for program; do
        type -P "$program" >/dev/null || missing+=("$program")
    done
    ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# Installs the fonts with which the tests draw names in other scripts.
install_fonts() {
    local font
    for font in 'NotoSansArabic*' 'wqy-microhei*'; do
        if [[ -z $(find /usr/share/fonts ~/Library/Fonts -name "$font" 2>/dev/null) ]]; then
            install_packages fonts-noto-core fonts-wqy-microhei
            return
        fi
    done
}

install_packages() {
    local missing=("$@") as_root=()
    if ! command -v apt-get >/dev/null; then
        echo "Install ${missing[*]} with your package manager, then run this again." >&2
        exit 1
    fi
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -y -qq "${missing[@]}"
}

# Installs the Python packages into target/python.
install_python() {
    [[ -x target/python/bin/pip ]] || python3 -m venv target/python
    target/python/bin/pip install --quiet --requirement scripts/requirements.txt
}

# Installs the web board's linters and accessibility checker into node_modules.
install_node_packages() {
    install_programs npm
    [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --silent
}
