dependencies: [d]
