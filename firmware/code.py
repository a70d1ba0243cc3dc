from oracle.runner import run

run()
