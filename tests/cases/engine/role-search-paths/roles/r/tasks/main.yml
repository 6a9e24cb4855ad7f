- debug: {msg: "{{ [lookup('file', 'both.txt'), lookup('file', 'playbook.txt'), lookup('template', 't.j2')] }}"}
- include_vars: extra.yml
- debug: var=extra
- include_tasks: deep/first.yml
- include_tasks: shared.yml
- include_tasks: "{{ item }}"
  with_first_found: [absent.yml, second.yml]
