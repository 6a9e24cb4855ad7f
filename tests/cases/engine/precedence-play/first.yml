{v3: file, v4: file, second: first}
