- vars: {v5: block, v6: block}
  block:
  - name: In the role
    debug: {msg: "{{ [v0, v1, v2, v3, v4, v5, v6, v7, v8, v9, v10] }}"}
    vars: {v6: task, v7: task, v8: task, v9: task}
