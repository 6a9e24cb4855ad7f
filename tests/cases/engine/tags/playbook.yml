- hosts: all
  gather_facts: false
  roles:
  - {role: r, tags: [wanted]}
  tasks:
  - {debug: {msg: untagged}}
  - {debug: {msg: "{{ [ansible_run_tags | sort, ansible_skip_tags] }}"}, tags: always}
  - {debug: {msg: never unless asked}, tags: [never, wanted]}
  - {debug: {msg: never}, tags: [never, other]}
  - {debug: {msg: skipping wins}, tags: "wanted,unwanted"}
  - {debug: {msg: always but skipped}, tags: [always, unwanted]}
  - {import_tasks: file.yml, tags: wanted}
  - {include_tasks: file.yml, tags: wanted}
  - {include_tasks: file.yml}
  - {include_tasks: {file: file.yml, apply: {tags: wanted}}, tags: always}
  - {include_role: {name: r}, tags: wanted}
  - tags: wanted
    block:
    - include_tasks: file.yml
- {import_playbook: other.yml, tags: wanted}
