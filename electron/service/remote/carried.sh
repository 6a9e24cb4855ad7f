usage() {
  cat <<END
usage: sh $0 INVENTORY resume|status|PHASE [options of ansible-playbook]

  resume   run the phases that have not completed, and stop at the first that fails
  status   show the phases
  PHASE    run that one phase

The playbooks are taken from $TREE. Set TREE to use others.
Runs are kept in $runs. Import $runs.tar into Phasecast.
END
  exit 2
}

# The last attempt of a phase decides.
state_of() {
  state=pending
  case " $COMPLETE " in *" $1 "*) state=complete ;; esac
  for folder in "$runs"/[0-9]*; do
    [ "$(cat "$folder/phase" 2>/dev/null)" = "$1" ] || continue
    case $(cat "$folder/exit" 2>/dev/null || sh "$runs/attempt.sh" state "$folder") in
      0) state=complete ;;
      running) state=running ;;
      over | 99 | 1[3-9]?) state=interrupted ;;
      *) state=failed ;;
    esac
  done
  echo "$state"
}

show_status() {
  for each in $PHASES; do
    describe "$each"
    printf '%-12s %-22s %s\n' "$(state_of "$each")" "$each" "$title"
  done
}

# Picks up a run that a lost login left going.
wait_for_open_run() {
  for folder in "$runs"/[0-9]*; do
    if [ "$(sh "$runs/attempt.sh" state "$folder")" = running ]; then sh "$runs/attempt.sh" watch "$folder"; fi
  done
}

quote() {
  printf "'%s' " "$(printf %s "$1" | sed "s/'/'\"'\"'/g")"
}

# Only one mkdir can take a number.
make_attempt() (
  umask 077
  mkdir "$folder" && mkdir -p "$folder/recorder" "$folder/inventory/0" || exit
  echo "$1" >"$folder/phase" && printf '%s\n' "$playbook" >"$folder/playbook" || exit
  shift
  write_recorder "$folder/recorder" || exit
  if [ -d "$inventory" ]; then
    cp -RL "$inventory"/* "$folder/inventory/0/" || exit
  else
    for part in "$inventory" "${inventory%/*}/group_vars" "${inventory%/*}/host_vars"; do
      [ ! -e "$part" ] || cp -RL "$part" "$folder/inventory/0/" || exit
    done
  fi
  {
    printf 'cd %s && set -- ' "$(quote "$TREE")"
    for word in ansible-playbook -i "$inventory" "$playbook" "$@"; do quote "$word"; done
  } >"$folder/command.sh"
)

pack() (
  umask 077
  cd "$runs" && echo 1 >version &&
    tar -cf "$runs.tar.new" --exclude=recorder --exclude=command.sh version [0-9]* && mv "$runs.tar.new" "$runs.tar"
)

run_phase() {
  describe "$1" || usage
  number=1
  until folder=$runs/$(printf %04d "$number") && [ ! -e "$folder" ]; do number=$((number + 1)); done
  make_attempt "$@" || return
  printf '\n%s: attempt %s\n' "$title" "$number"
  sh "$runs/attempt.sh" run "$folder"
  rm -f "$folder/command.sh"
  [ "$(state_of "$1")" = complete ]
}

# Ansible starts in the tree, so a file that $word names here gets its whole path.
name_from_here() {
  case $word in --*=*) option=${word%%=*} lead=${word%%=*}= ;; -e@*) option=-e lead=-e ;; *) option=$previous lead= ;; esac
  previous=$word value=${word#"$lead"}
  case $option:$value in
    -e:@* | --extra-vars:@* | --vault-id:*@*) lead=$lead${value%%@*}@ value=${value#*@} ;;
    --vault-id:* | --vault-pass*:* | --private-key:* | --key-file:* | -i:* | --inventory*:*) ;;
    *) return ;;
  esac
  case $value in /*) ;; *) [ ! -e "$value" ] || word=$lead$PWD/$value ;; esac
}

runs=$PWD/phasecast-runs
[ $# -ge 2 ] && [ -e "$1" ] || usage
case $1 in /*) inventory=$1 ;; *) inventory=$PWD/$1 ;; esac
action=$2
shift 2

previous=
for word in "$@"; do
  case $word in
    -C | --check | -l* | --limit* | -t* | --tags* | --skip-tags* | --start-at* | --list-* | --syntax* | --step)
      echo "With $word a phase would only seem complete. Run ansible-playbook yourself for that." >&2
      exit 2
      ;;
  esac
  name_from_here
  shift
  set -- "$@" "$word"
done

(umask 077 && mkdir -p "$runs" && write_wrapper >"$runs/attempt.new" && mv "$runs/attempt.new" "$runs/attempt.sh") || exit
[ "$action" != status ] || { show_status; exit; }
command -v ansible-playbook >/dev/null || { echo "There is no ansible-playbook on the PATH." >&2; exit 2; }
TREE=$(cd "$TREE" && pwd) || exit 2

# A lost login does not end the install, and Ctrl-C ends the phase but still packs the results.
trap '' HUP
trap : INT
wait_for_open_run
outcome=0
if [ "$action" = resume ]; then
  for phase in $PHASES; do
    [ "$(state_of "$phase")" = complete ] || run_phase "$phase" "$@" || { outcome=1; break; }
  done
else
  run_phase "$action" "$@" || outcome=1
fi
echo
show_status
[ ! -d "$runs/0001" ] || { pack && printf '\nImport %s into Phasecast.\n' "$runs.tar"; }
exit "$outcome"
