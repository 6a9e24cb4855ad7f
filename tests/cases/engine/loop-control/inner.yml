- debug: {msg: "{{ [outer, outer_at, item] }}"}
  loop: [x, y]
