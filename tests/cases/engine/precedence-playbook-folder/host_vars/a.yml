y: outer-host
