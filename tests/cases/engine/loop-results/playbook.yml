- hosts: all
  gather_facts: false
  tasks:
  - {debug: var=item, loop: [], register: empty}
  - debug: {msg: "{{ [empty is skipped, empty.results, empty.changed] }}"}
  - {debug: var=item, loop: [1, 2], when: false, register: none_ran}
  - debug: {msg: "{{ [none_ran is skipped, none_ran.results | length, none_ran.msg] }}"}
  - {debug: var=item, loop: [1, 2, 3], when: item != 2, changed_when: item == 3, register: some}
  - debug: {msg: "{{ [some.changed, some.results | select('skipped') | map(attribute='item') | list] }}"}
  - {fail: {msg: "item {{ item }}"}, loop: [1, 2, 3], when: item == 2, ignore_errors: true, register: one}
  - debug: {msg: "{{ [one is failed, one.results | length, one.msg] }}"}
  - set_fact: {total: "{{ total | default([]) + [item] }}"}
    loop: [1, 2, 3]
  - debug: var=total
  - debug: {msg: "{{ last.msg | default('nothing') }}+{{ item }}"}
    loop: [1, 2]
    register: last
