x: inner-all
y: inner-all
z: inner-all
