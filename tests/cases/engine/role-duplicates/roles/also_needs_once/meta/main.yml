dependencies: [once]
