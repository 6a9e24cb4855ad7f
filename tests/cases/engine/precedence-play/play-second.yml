second: second
