"""What stands between the simulator and a tree's own Python, inside Pyodide."""
