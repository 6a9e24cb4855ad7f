- debug: {msg: "{{ [x, y, z] }}"}
  vars: {y: task}
