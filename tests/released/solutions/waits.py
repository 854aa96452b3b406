import pathlib, sys, time

pathlib.Path(sys.argv[1]).touch()
time.sleep(600)
