- hosts: all
  gather_facts: false
  vars: {cached: play}
  tasks:
  - set_fact: {cached: fact, only_cached: fact, cacheable: true}
  - set_fact: {plain: fact}
  - debug: {msg: "{{ [cached, ansible_facts.only_cached, 'plain' in ansible_facts] }}"}
  - {debug: {msg: registered}, register: plain}
  - debug: var=plain.msg
  - set_fact: {plain: again}
  - debug: var=plain
  - meta: clear_facts
  - debug: {msg: "{{ [cached, ansible_facts.only_cached | default('gone'), plain] }}"}
