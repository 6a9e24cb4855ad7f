- hosts: all
  gather_facts: false
  tasks:
  - {import_tasks: fails.yml, ignore_errors: true}
  - include_tasks: {file: fails.yml, apply: {ignore_errors: true}}
  - {include_tasks: show.yml, run_once: true}
  - {import_tasks: show.yml, run_once: true}
  - {include_tasks: count.yml, vars: {limit: 3}}
  - {include_tasks: fails.yml, ignore_errors: true, when: inventory_hostname == 'a'}
  - debug: {msg: still here}
