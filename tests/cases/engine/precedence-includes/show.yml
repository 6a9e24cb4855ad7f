- debug: {msg: "{{ [x, y, z | default('unset')] }}"}
  vars: {y: task}
