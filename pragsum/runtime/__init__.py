"""What the methods need of the machine: files, paths, worker processes and outside programs."""
