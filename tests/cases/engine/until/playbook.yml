- hosts: all
  gather_facts: false
  tasks:
  - {debug: {msg: once}, register: first, until: first.msg == 'once', delay: 0}
  - {debug: {msg: third}, register: third, until: third.attempts | default(0) >= 3, retries: 5, delay: 0}
  - {debug: {msg: never}, register: never, until: false, retries: 2, delay: 0, ignore_errors: true}
  - {debug: {msg: default}, register: usual, until: false, delay: 0, ignore_errors: true}
  - {debug: {msg: zero}, register: zero, until: false, retries: 0, delay: 0, ignore_errors: true}
  - {fail: {msg: no until}, register: alone, retries: 2, delay: 0, ignore_errors: true}
  - {fail: {msg: met}, register: met, until: met is failed, delay: 0, ignore_errors: true}
  - debug: {msg: "{{ [first, third, never, usual, zero, alone, met] | map(attribute='attempts') | map('default', 'none') | list }}"}
  - {debug: var=item, loop: [1, 2], register: looped, until: item == 1, retries: 1, delay: 0}
