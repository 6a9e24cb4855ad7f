#!/usr/bin/env bash
# Records real Ansible on openshift-ansible 3.11 with stand-in hosts, and checks what replaying that predicts.
# usage, as root, from the project's root, after `npm run build`: scripts/check-replay.sh KIT INSTALLERS
#   KIT         the folder that holds reference/, tools/ and cases/
#   INSTALLERS  the folder that holds a checkout named 3.11
set -euo pipefail
[ $# = 2 ] || { sed -n '3,5s/^# //p' "$0" >&2; exit 2; }
kit=$(realpath "$1")
INSTALLERS=$(realpath "$2")
STANDIN_PYTHON=$("$kit/tools/old-ansible" 2.9.13)/python
ANSIBLE_CALLBACK_PLUGINS=$(realpath "$(dirname "$0")/../recorder")
export INSTALLERS STANDIN_PYTHON ANSIBLE_CALLBACK_PLUGINS STANDIN_RELEASE=3.11
small=$kit/cases/installer/valid-small/hosts
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

record() {
  PHASECAST_RECORDING=$work/$1.jsonl "$kit/reference/ansible-standin" "$work/$1" "$INSTALLERS/3.11" \
    playbooks/deploy_cluster.yml -i "$small" >/dev/null
}

# Prints the failing phase and hosts that the recording of a small host predicts for an edit of the inventory.
failure_after() {
  sed "$1" "$small" >"$work/hosts"
  { node "$(node -p 'require("./package.json").bin.phasecast')" predict "$INSTALLERS/3.11/playbooks/deploy_cluster.yml" \
    -i "$work/hosts" --recording "$work/memory.jsonl" --json || true; } |
    node -p 'const { failure } = JSON.parse(fs.readFileSync(0)); `${failure?.phase} ${failure?.hosts}`'
}

expect() {
  echo "$1: $2"
  [ "$2" = "$3" ] || { echo "wanted $3" >&2; exit 1; }
}

echo '{"node1.example.com": {"ansible_memtotal_mb": 2048}}' >"$work/facts.json"
STANDIN_HOSTS=$work/facts.json record memory
expect 'Too little memory, after an edit' "$(failure_after 's/apps.example/shop.example/')" 'health node1.example.com'
expect 'With a twin' "$(failure_after '/^node1/{p;s/node1/node2/}')" 'health node1.example.com,node2.example.com'

record healthy
"$kit/tools/score" installer --only valid-small --trace --recording "$work/healthy.jsonl"
"$kit/tools/score" installer public --release 3.11 --recording "$work/healthy.jsonl"
