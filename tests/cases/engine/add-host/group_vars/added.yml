{from_group: loaded, colour: blue}
