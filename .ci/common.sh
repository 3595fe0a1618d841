# What the CI scripts share. $work is a folder that goes when the script ends.
work="$(mktemp -d)"
trap 'rm -rf "$work"' EXIT
export DOJO_SKIP_NOTHING=1 # a test that lacks a browser or OpenGL fails instead of skipping

as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

apt_install() {
    local present
    present="$(dpkg-query -W -f '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" || true
    [ "$present" -lt $# ] || return 0
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# Sets $uv, unless the script that started this one has exported it.
need_uv() {
    [ -z "${uv:-}" ] || return 0
    python3 -m venv "$work/uv"
    "$work/uv/bin/pip" install -q uv
    export uv="$work/uv/bin/uv"
}

# Makes $work/$1, holding the other arguments' packages.
conda_install() { micromamba create -q -y -p "$work/$1" -c conda-forge "${@:2}"; }

minutes() { printf '%d:%02d' $(($1 / 60)) $(($1 % 60)); }

# step NAME COMMAND... runs the command and notes how it went, for `report`. Steps run side by side,
# so each prints what it said only once it has finished. A failed step does not stop the script.
step() {
    local name="$1" began=$SECONDS log status TIMEFORMAT='%0U + %0S s of processor'
    shift
    log="$(mktemp -p "$work")"
    # Not `command || status=$?`, which would switch off `set -e` inside the command.
    set +e
    { time { (set -e && "$@") >"$log" 2>&1 </dev/null; }; } 2>"$log.time"
    status=$?
    set -e
    printf '%-6s  %5s to %5s  %-26s  %s\n' "$([ $status = 0 ] && echo ok || echo FAILED)" \
        "$(minutes $began)" "$(minutes $SECONDS)" "$(tail -1 "$log.time")" "$name" |
        tee -a "$work/steps" >"$log.title"
    flock "$work" bash -c 'echo; echo -n "== "; cat "$@"' - "$log.title" "$log"
}

# Lists the steps and ends the script, if one has failed.
stop_if_failed() { ! grep -q ^FAILED "$work/steps" || { report && exit 1; }; }

report() { printf '\n== All steps, after %s\n' "$(minutes $SECONDS)" && cat "$work/steps"; }
