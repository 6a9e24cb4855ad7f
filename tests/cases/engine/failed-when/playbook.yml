- hosts: all
  gather_facts: false
  tasks:
  - {command: "false", register: r, failed_when: false, changed_when: false}
  - debug: {msg: "{{ [r.rc, r.failed, r.failed_when_result, r.changed] }}"}
  - {command: echo hello, register: r, failed_when: ["'hello' in r.stdout", r.rc == 0], ignore_errors: true}
  - debug: {msg: "{{ [r is failed, r is changed, r.stdout_lines] }}"}
  - {debug: {msg: x}, failed_when: [true, false], changed_when: "'x' == 'x'"}
  - {debug: {msg: x}, failed_when: nowhere.rc != 0, ignore_errors: true}
  - {debug: {msg: "{{ nowhere }}"}, failed_when: false, ignore_errors: true}
  - {fail: {msg: x}, when: false, register: r}
  - debug: var=r
  - {fail: {msg: templated}, ignore_errors: "{{ 1 == 1 }}"}
  - {fail: {msg: stands}, ignore_errors: "{{ 'no' }}"}
