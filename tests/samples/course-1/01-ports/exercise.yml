title: One port for two
level: easy
story: Someone tidied the port numbers.
goal: Finish the install.
hints: [etcd listens on two ports.]
debrief: Clients use 2379 and peers 2380.
fails: etcd
