dependencies: [dependency]
