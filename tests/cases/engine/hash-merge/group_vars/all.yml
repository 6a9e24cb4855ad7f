settings: {group: 1, deep: {group: 1, list: [1]}}
