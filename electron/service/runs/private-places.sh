# Ansible writes what it prints to its log, and the hosts' facts to its cache, for anyone to read. Both get the
# install's secrets. Call make_private_places from the folder that Ansible starts in.

config_file() {
  for file in ${ANSIBLE_CONFIG:+"$ANSIBLE_CONFIG" "$ANSIBLE_CONFIG/ansible.cfg"} ./ansible.cfg "$HOME/.ansible.cfg" \
    /etc/ansible/ansible.cfg; do
    [ ! -f "$file" ] || break
  done
  printf %s "$file"
}

# The value $1 from the environment, or else the key $2 of the file.
setting() {
  [ -z "$1" ] || { printf %s "$1" && return; }
  sed -n "s/[[:space:]];.*//; s/[[:space:]]*\$//; s/^$2[[:space:]]*[=:][[:space:]]*//p" "$(config_file)" 2>/dev/null
}

# The same as a path. It fails where there is none, or one with variables that only Ansible would fill in.
place() {
  path=$(setting "$@")
  case $path in
    '~/'* | '$HOME/'* | '${HOME}/'*) path=$HOME/${path#*/} ;;
    '' | '~'* | *'$'* | *'{{'*) return 1 ;;
    /*) ;;
    *) if [ -n "$1" ]; then path=./$path; else path=$(dirname "$(config_file)")/$path; fi ;;
  esac
  printf %s "$path"
}

# Others keep their right to write. A folder such as /tmp serves more than Ansible, so only one in the home is changed.
close_to_others() {
  case $(ls -ldL "$1") in -???r* | -??????r* | d?????[xs]* | d????????[xt]*) ;; *) return ;; esac
  case $1 in "$HOME"/?*) mode=go-rx ;; *) [ -d "$1" ] && mode= || mode=go-r ;; esac
  if [ -n "$mode" ] && [ -O "$1" ] && chmod "$mode" "$1"; then
    echo "Ansible writes secrets to $1, so from now on only you can read it."
  else
    echo "Ansible writes secrets to $1, which others can read. Phasecast leaves that as it is."
  fi
}

make_private_places() (
  umask 077
  if log=$(place "$ANSIBLE_LOG_PATH" log_path) && [ ! -p "$log" ] && true >>"$log"; then close_to_others "$log"; fi
  case $(setting "$ANSIBLE_CACHE_PLUGIN" fact_caching) in *jsonfile | *yaml | *pickle) ;; *) exit 0 ;; esac
  facts=$(place "$ANSIBLE_CACHE_PLUGIN_CONNECTION" fact_caching_connection) && mkdir -p "$facts" || exit 0
  close_to_others "$facts"
) 2>/dev/null
