- hosts: all
  gather_facts: false
  vars: {base: play}
  tasks:
  - include_vars: plain.yml
  - debug: var=lazy
  - set_fact: {base: changed}
  - debug: var=lazy
  - {include_vars: {file: data.json, name: boxed}, register: r}
  - debug: {msg: "{{ [boxed, r.ansible_included_var_files | map('basename') | list] }}"}
  - include_vars: {dir: vars/many, name: all_of_them}
  - include_vars: {dir: vars/many, name: shallow, depth: 1, files_matching: "^2"}
  - debug: {msg: "{{ [all_of_them, shallow] }}"}
  - {include_vars: "{{ item }}", with_first_found: [absent.yml, plain.yml]}
  - {include_vars: absent.yml, ignore_errors: true}
  - {include_vars: list.yml, ignore_errors: true}
