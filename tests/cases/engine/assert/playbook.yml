- hosts: all
  gather_facts: false
  vars: {n: 3}
  ignore_errors: true
  tasks:
  - assert: {that: n == 3}
  - assert: {that: [n > 1, n < 5], success_msg: "{{ n }} fits"}
  - {assert: {that: [n > 1, n > 5, nowhere]}, register: r}
  - debug: {msg: "{{ [r.assertion, r.evaluated_to] }}"}
  - assert: {that: false, msg: "not {{ n }}"}
  - assert: {that: n < 0, fail_msg: [two, lines]}
  - assert: {that: nowhere > 1}
  - assert: {that: "{{ n }} == 3", quiet: true}
  - assert: {that: item < 2}
    loop: [1, 2]
  - assert: {msg: no condition}
