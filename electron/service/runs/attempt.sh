# One attempt of a playbook, kept in one folder. The same script serves on this machine, over SSH and in the
# exported script, so it needs only a POSIX shell and ps.
#
#   run FOLDER         run the command that command.sh sets, and show its output
#   watch FOLDER       show the output of a run that is going on; Ctrl-C reaches it
#   state FOLDER       print running, over or missing
#   report FOLDER A B  print the state, then the recording past A bytes and the output past B bytes
#   kill FOLDER        end a run that Ctrl-C does not
#
# A run writes `group` (its process group) when it begins and `exit` (Ansible's status) when it ends.

# Only the first claim on a folder succeeds.
claim() {
  (set -C && umask 077 && echo "$2" >"$1/group") 2>/dev/null
}

group_of() {
  cat "$1/group" 2>/dev/null
}

# After a restart the number may be another program's, so the group must also hold this script or Ansible.
is_running() {
  [ ! -e "$1/exit" ] && [ -s "$1/group" ] || return 1
  ps -A -ww -o pgid= -o args= | {
    wanted=$(group_of "$1")
    while read -r group command; do
      [ "$group" = "$wanted" ] || continue
      case $command in *"attempt.sh run "*"/${1##*/}" | *ansible-playbook*) exit 0 ;; esac
    done
    exit 1
  }
}

# Unless patient, whoever asks has stopped waiting for the run to begin, so one that has not begun never may.
state() {
  if [ ! -d "$1" ]; then
    echo missing
  elif [ "$2" = patient ] && [ ! -s "$1/group" ]; then
    echo running
  elif ! claim "$1" none && is_running "$1"; then
    echo running
  else
    rm -f "$1/overrides.json"
    echo over
  fi
}

# Ansible writes to a file and this copies it, so a slow or dead connection cannot hold the install up.
show_output() {
  exec 3<"$1/output.log"
  turn=0
  until [ -e "$1/exit" ]; do
    cat <&3 || return
    turn=$((turn + 1))
    [ $((turn % 10)) != 0 ] || is_running "$1" || break
    sleep 0.2 2>/dev/null || sleep 1
  done
  cat <&3
}

refuse_second_run() {
  for other in "${1%/*}"/*; do
    if [ "$other" != "$1" ] && is_running "$other"; then
      echo "Another run is still going on in $other."
      return 1
    fi
  done
}

# On Python 2 Ansible stops at a plugin whose path is not ASCII, and a colon would split the path.
place_recorder() {
  recorder=$attempt/recorder spare=
  printf %s "$recorder" | LC_ALL=C grep -q '[^ -9;-~]' || return 0
  spare=$(mktemp -d /tmp/phasecast-recorder.XXXXXX) && cp "$recorder"/*.py "$spare" && recorder=$spare
}

start_ansible() {
  refuse_second_run "$attempt" || exit
  . "$attempt/command.sh" || exit
  make_private_places
  enable_recorder "$recorder" "$attempt/recording.jsonl"
  if [ -z "$NO_COLOR$ANSIBLE_NOCOLOR" ]; then export ANSIBLE_FORCE_COLOR=1; fi
  # From 2.14 Ansible leaves flushing to Python, which holds back what goes to a file.
  export PYTHONUNBUFFERED=1
  exec "$@"
}

# Ansible spins for ever once a write fails, so on a full disk the rest goes to the terminal, or else nowhere.
keep_output() {
  trap '' INT TERM
  cat >>"$attempt/output.log" 2>/dev/null && return
  sleep 1 # so that what was kept shows first
  printf '\n%s\n' "The disk of $attempt is full. The run goes on, and the rest of its output is not kept."
  cat 2>/dev/null || cat >/dev/null
}

# Prints Ansible's status, which a pipeline would lose. The terminal is descriptor 4.
run_ansible() {
  {
    trap : INT TERM
    (start_ansible) 2>&1 3>&- 4>&-
    echo $? >&3
  } | keep_output >&4 3>&-
} 3>&1

# Ansible stays in the foreground with the terminal as its input, for passwords and Ctrl-C, and ignores a hang-up.
work() {
  trap '' HUP
  trap : INT TERM
  # The room for the status is taken now, and written over later, so that a full disk does not lose it.
  (umask 077 && : >>"$attempt/output.log" && echo >"$attempt/exit.new") || exit
  group=$(ps -o pgid= -p $$) && claim "$attempt" "${group##* }" || exit
  show_output "$attempt" &
  place_recorder
  { status=$(trap : INT TERM && run_ansible); } 4>&1
  [ -z "$spare" ] || rm -rf "$spare"
  rm -f "$attempt/overrides.json"
  echo "$status" 1<>"$attempt/exit.new" && mv "$attempt/exit.new" "$attempt/exit" || kill $!
  wait
  exit "$status"
}

signal_run() {
  ! is_running "$1" || kill -s "$2" -- "-$(group_of "$1")"
}

watch() {
  trap 'signal_run "$attempt" INT' INT
  show_output "$attempt" &
  while kill -0 $! 2>/dev/null; do wait $!; done
}

size_past() {
  size=$(wc -c 2>/dev/null <"$1") || size=0
  echo $((size > $2 ? size - $2 : 0))
}

# The state is read first, so the bytes that come with `over` are all that there will be.
report() {
  now=$(state "$attempt" "$3")
  recorded=$(size_past "$attempt/recording.jsonl" "$1")
  printed=$(size_past "$attempt/output.log" "$2")
  echo "$now $recorded $printed $(cat "$attempt/exit" 2>/dev/null)"
  [ "$recorded" = 0 ] || tail -c "+$(($1 + 1))" "$attempt/recording.jsonl" | head -c "$recorded"
  [ "$printed" = 0 ] || tail -c "+$(($2 + 1))" "$attempt/output.log" | head -c "$printed"
}

attempt=$2
case $1 in
  # This shell is the one that a hang-up ends. The run is in a subshell, which lives on.
  run) trap : INT TERM && (work); exit ;;
  watch) watch ;;
  state) state "$attempt" ;;
  report) report "$3" "$4" "$5" ;;
  kill) signal_run "$attempt" KILL ;;
esac
