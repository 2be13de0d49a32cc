# Installing and building, for ./run and the scripts beside this file. They set $root.

# One line a package: who needs it, its Debian name, and a command that succeeds if it is there.
needs() {
  cat <<'LIST'
build build-essential command -v cc && command -v make
build cmake           command -v cmake
build pkg-config      command -v pkg-config
build libnlopt-dev    pkg-config --exists nlopt
build libgsl-dev      pkg-config --exists gsl
build libcsv-dev      echo '#include <csv.h>' | cc -E -
build libjansson-dev  pkg-config --exists jansson
build libyaml-dev     pkg-config --exists yaml-0.1
build nettle-dev      pkg-config --exists nettle
build libzip-dev      pkg-config --exists libzip
build libexpat1-dev   pkg-config --exists expat
build libmatio-dev    pkg-config --exists matio
build libsndfile1-dev pkg-config --exists sndfile
test  libcmocka-dev   pkg-config --exists cmocka
test  locales         test -e /usr/share/i18n/locales/de_DE
test  qemu-user       test "$(uname -m)" != x86_64 || command -v qemu-x86_64
test  chromium        command -v chromium || command -v chromium-browser
test  python3         command -v python3
test  python3-numpy   has_python numpy
test  python3-pytest  has_python pytest
test  python3-pandas  has_python pandas
test  python3-matplotlib has_python matplotlib
data  curl            command -v curl
data  ca-certificates test -d /etc/ssl/certs
check clang-format    command -v clang-format
check clang-tidy      command -v clang-tidy
check mypy            has_python mypy
bench python3-lmfit   has_python lmfit
bench python3-scipy   /usr/bin/python3 -c 'import scipy'
bench python3-emcee   /usr/bin/python3 -c 'import emcee'
bench python3-numba   /usr/bin/python3 -c 'import numba'
LIST
}

has_python() {
  /usr/bin/python3 -c "import importlib.util as u; exit(not u.find_spec('$1'))"
}

core_count() {
  getconf _NPROCESSORS_ONLN
}

# install_packages USE... A script may add lines of its own in $more_needs.
install_packages() {
  local use package probe missing=() as_root=()
  while read -r use package probe; do
    if [[ " $* " == *" $use "* ]] && ! (eval "$probe") </dev/null >/dev/null 2>&1; then
      missing+=("$package")
    fi
  done < <(needs && echo "${more_needs:-}")
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]:-apt-get}" >/dev/null; then
    echo "Please install these packages, or their like on your system: ${missing[*]}" >&2
    exit 1
  fi
  echo "Installing: ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq </dev/null >&2 || echo "Going on with the old package lists." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null >&2 || exit 1
}

# build_in FOLDER TARGET [CMAKE_FLAG...]. It shows the build's output only if that fails.
build_in() {
  local folder=$1 target=$2 log
  shift 2
  mkdir -p "$folder"
  [[ -x $folder/impactfit ]] || echo "Building in $folder" >&2
  if ! log=$(
    exec 2>&1 </dev/null 9>"$folder/.lock"
    # Several runs may start at once.
    ! command -v flock >/dev/null || flock 9
    if (($# > 0)) || [[ ! -e $folder/cmake_install.cmake ]]; then
      cmake -S "$root" -B "$folder" "$@" || exit 1
    fi
    cmake --build "$folder" --target "$target" --parallel "$(core_count)"
  ); then
    echo "$log" >&2
    exit 1
  fi
}
