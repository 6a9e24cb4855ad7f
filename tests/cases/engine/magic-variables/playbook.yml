- name: The play
  hosts: web
  gather_facts: false
  roles: [r]
  tasks:
  - debug: {msg: "{{ [inventory_hostname, inventory_hostname_short, group_names, groups] }}"}
  - debug: {msg: "{{ [inventory_file | basename, inventory_dir == playbook_dir, ansible_inventory_sources | map('basename') | list] }}"}
  - debug: {msg: "{{ [ansible_play_name, role_names, ansible_play_role_names, ansible_dependent_role_names, role_name | default('-')] }}"}
  - debug: {msg: "{{ [ansible_check_mode, ansible_diff_mode, ansible_verbosity, ansible_run_tags | list, ansible_version.major, ansible_facts] }}"}
  - debug: {msg: "{{ [ansible_host, ansible_connection, ansible_playbook_python is string, environment, ansible_search_path | map('basename') | list] }}"}
- hosts: localhost
  gather_facts: false
  tasks:
  - debug: {msg: "{{ [group_names, ansible_connection, everywhere, inventory_dir is defined, 'localhost' in groups.all] }}"}
