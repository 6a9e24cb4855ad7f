- hosts: all
  gather_facts: false
  vars:
    outer: "{{ inner }}-{{ inventory_hostname }}"
    inner: first
    broken: "{{ nowhere }}"
    mixed: {good: 1, bad: "{{ nowhere }}"}
    cycle: "{{ cycle }}"
    raw: !unsafe "{{ inner }}"
    wrapped: "<{{ raw }}>"
  tasks:
  - debug: var=outer
  - set_fact: {frozen: "{{ outer }}", inner: second}
  - debug: {msg: "{{ [outer, frozen] }}"}
  - {debug: {msg: "{{ broken | default('fallback') }}"}, ignore_errors: true}
  - {debug: {msg: "{{ mixed is defined }}"}, ignore_errors: true}
  - {debug: {msg: ran}, when: broken is defined, ignore_errors: true}
  - {debug: {msg: ran}, when: mixed is not defined, ignore_errors: true}
  - {debug: {msg: "{{ mixed.good }}"}, ignore_errors: true}
  - {debug: {msg: "{{ cycle }}"}, ignore_errors: true}
  - debug: {msg: "{{ [raw, wrapped] }}"}
  - debug: {msg: "{{ nowhere.deep.er | default('chained') }}"}
  - debug: {msg: "{{ vars['outer'] }} {{ lookup('vars', 'inner') }}"}
